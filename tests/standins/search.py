"""SerpApi and Wikipedia. Pass `standin.environment` to the app to point it at one."""

from tests.standins.server import Response, StandIn

ATHENS = {
    "title": "Tourism in Athens",
    "link": "https://example.org/athens",
    "snippet": "Athens had 7.9 million visitors last year.",
}


class SerpApi(StandIn):
    key = "serp-secret-key"

    @property
    def environment(self):
        return {"ATLAS_WEB": "on", "ATLAS_SERPAPI_URL": f"{self.url}/search", "SERPAPI_API_KEY": self.key}

    def respond(self, request):
        if request.query.get("api_key") != self.key:
            return Response({"error": "Invalid API key."}, 401)
        return Response({"search_metadata": {"status": "Success"}, "organic_results": [ATHENS]})


class Wikipedia(StandIn):
    @property
    def environment(self):
        return {"ATLAS_WEB": "on", "ATLAS_WIKIPEDIA_URL": self.url + "/{language}/api.php"}

    def respond(self, request):
        pages = [
            {"pageid": 11, "title": "Greece", "index": 2, "extract": "Greece is a country in Europe."},
            {"pageid": 22, "title": "Athens", "index": 1, "extract": "Athens is the capital of Greece."},
        ]
        return Response({"batchcomplete": True, "query": {"pages": pages}})
