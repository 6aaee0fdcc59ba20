"""OpenAI's and Hugging Face's image endpoints."""

import base64
from io import BytesIO

from PIL import Image

from tests.standins.server import Response, StandIn

ORANGE = (255, 128, 0)


def picture():
    file = BytesIO()
    Image.new("RGB", (64, 64), ORANGE).save(file, "PNG")
    return file.getvalue()


class OpenAIImages(StandIn):
    key = "sk-secret-key"

    @property
    def environment(self):
        return {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": self.key,
            "ATLAS_IMAGE_MODEL": "painter",
        }

    def respond(self, request):
        if request.path != "/v1/images/generations" or {"response_format", "style"} & set(request.json):
            return Response({"error": {"message": "Bad request."}}, 400)
        return Response({"created": 1, "data": [{"b64_json": base64.b64encode(picture()).decode()}]})


class HuggingFaceImages(StandIn):
    key = "hf_secret_key"

    @property
    def environment(self):
        model = "huggingface:org/painter"
        return {"ATLAS_HF_IMAGES_URL": self.url, "HF_TOKEN": self.key, "ATLAS_IMAGE_MODEL": model}

    def respond(self, request):
        return Response(picture(), headers={"Content-Type": "image/png"})
