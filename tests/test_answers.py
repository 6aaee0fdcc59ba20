"""Questions as people type them, through the whole chain with no key. The labels are model-written."""

import pytest

from tests.asking import ask

# A chat, with " > " between its questions, and what the last reply must say, in order.
ANSWERS = {
    "What are the capital and currency of Ghana?": "Accra … Ghanaian cedi",
    "niger capital": "Niamey",
    "capital of the congo": "Kinshasa … Brazzaville",
    "Ceylon's currency": "Sri Lankan rupee",
    "the Hungarian currency": "forint",
    "🇰🇪 calling code": "+254",
    "capital of DEU": "Berlin",
    "populaton of Argentinia": "Argentina",
    "ＣＡＰＩＴＡＬ　ＯＦ　ＰＥＲＵ？\r\n": "Lima",
    "4) capital of Chile": "Santiago",
    "money in Dubai": "UAE dirham … a part of the United Arab Emirates",
    "capital of Georgia": "Tbilisi … not the US state",
    "capital of Israel": "Jerusalem … disputed",
    "is Taiwan a country": "neither a member nor an observer … claims it",
    "what language do french people speak": "France … French",
    "languages of Zimbabwe": "include … official too",
    "area of Spain in square miles": "195,1",
    "which city in Brazil has the most people": "São Paulo",
    "where is mali located in africa": "West Africa",
    "is Russia in Europe or Asia": "both",
    "is Peru landlocked": "No.",
    "does Bulgaria use the euro": "Yes.",
    "is Norway in the EU": "No.",
    "do France and Italy share a border": "Yes.",
    "Is Sydney the capital of Australia?": "No. … Canberra",
    "are Spain and Portugal in the same time zone": "No.",
    "is India more populous than China": "Yes. … India … China",
    "which is smaller, Peru or Chile": "**Chile** has a smaller area than Peru",
    "how many times bigger is Brazil than Peru": "6.6 times",
    "second largest country in Africa": "Democratic Republic of the Congo",
    "capital of the largest country in Africa": "Algiers",
    "population of the world's second largest country": "population of Canada",
    "GDP in the largest country": "GDP of Russia",
    "which country's population is the smallest": "Vatican",
    "which side of the road does Japan drive on": "left",
    "which country has the most neighbours": "China** (14) and Russia (14)",
    "where does India rank by area": "number 7",
    "how many countries are there": "**195**",
    "EU countries that don't use the euro": "**6** … Czechia, Denmark, Hungary, Poland, Romania, and Sweden",
    "countries with more than 1 billion people": "China and India",
    "countries over 3 million square miles": "**5** … Brazil, Canada, China, Russia, and United States",
    "countries bordering Spain and France": "Andorra** is the only",
    "european countries with no neighbours": "Iceland and Malta",
    "combined area of Peru and Chile": "2,041,318 km²",
    "whose capital is Ankara": "Türkiye",
    "which country uses .is": "Iceland",
    "population of Japan in 1960": "93,216,000",
    "distance from Paris to London": "344 km",
    "time difference between Beijing and Tokyo": "Tokyo … **1 hour** ahead",
    "public holidays in Germany 2027": "May 1, 2027",
    "5² + 1": "**26**",
    "(2 + 3) * 4 and 10% of 50": "**20** … **5**",
    "10k plus 5k": "**15,000**",
    "does Iceland have more than 500k people": "No.",
    "largest country that doesn't border Russia": "**Canada**",
    "shortest coastline": "Monaco",
    "what is the only English speaking country in South America": "Guyana",
    "where is Mexico": "**North America**",
    "100 pesos in euros": "Mexican … Several currencies",
    "Grenzt Frankreich an Italien?": "Ja.",
    "世界上人口第二多的国家": "中国",
    "países con más de mil millones de habitantes": "China e India",
    "capital of Japan > how big is it": "whole country",
    "capital of Peru > and Chile? > which is bigger?": "**Peru**",
    "population of Canada and Nigeria > which is bigger?": "**Nigeria** has a larger population",
    "G7 countries > which is the most populous?": "United States",
    "EU countries > which are landlocked? > which is the largest?": "Hungary",
    "neighbours of Germany > which of them use the euro?": "**5**",
    "neighbours of Germany > which are not in the EU?": "**Switzerland** is the only",
    "德国的邻国 > 其中人口最多的是哪个": "法国",
    "largest country in Africa > and by population?": "Nigeria",
    "largest country in Africa > and the second? > its capital": "Kinshasa",
    "does France border Italy? > and Portugal?": "No.",
    "is Norway in the EU? > and NATO? > what about Ireland?": "No. Ireland is not a member of NATO",
    "capital of Peru > and Chile?": "Santiago",
    "capital of Peru > thanks > how many people live there": "population of Peru",
    "capital of Peru > does it border Brazil": "Yes.",
    "neighbours of Portugal > what is their capital": "Madrid",
    "smallest country in Africa > what's its capital": "Victoria",
    "largest country in Africa > and in Asia?": "China",
    "population of Peru in 1990 > and in 2000?": "26,598,331",
    "Peru and Chile > which is bigger?": "**Peru**",
    "what is the capital > Peru": "Lima",
    "make a picture of Peru > now one of Chile": "poster of Chile",
    "日本的首都是哪裡": "东京",
    "中国和印度哪个人口多": "**印度**的人口更多",
    "人口超过10亿的国家": "中国和印度",
    "法国的首都是哪里 > 德国呢": "柏林",
    "¿Cuál es la moneda de Suecia?": "es la **corona sueca**",
    "cuánto es 1,5 + 2": "**3,5**",
    "superficie du Pérou": "La superficie du Pérou est de **1\u202f285\u202f216 km²**",
    "Quelle est la monnaie de l'Italie ?": "est l’**euro**",
    "Ist Deutschland größer als Polen?": "Ja.",
    "zweitgrößtes Land in Europa": "Ukraine",
    "Polens Hauptstadt": "Warschau",
}

NEAR_MISSES = """
capital of New Mexico
population of Indiana
population of Prussia
population of Scotland
population of the capital of Peru
how big is the capital of Peru
what is in the capital of Peru
what does the capital of Peru look like
neighbours of the neighbours of Peru
population of Georgia, USA
capital of Córdoba, Argentina
how big is a turkey
how big are turkeys
how much money does Japan have
how many people speak French
how many languages are spoken in India
do they speak English in Sweden
Chinese population in Australia
largest region of France
largest population in India
largest city in Europe
longest border
is English the only official language of Canada
is Bolivia the only landlocked country in South America
countries where English is the only official language
is Romansh the main language of Switzerland
is La Paz the official capital of Bolivia
do all EU countries use the euro
is Europe in France
is Africa a country
内蒙古的人口
qui a dessiné le drapeau du Pérou
population de Mexico
capital of Peru > which is the richest
largest capital in Europe
which country's capital has the most people
which European country has the biggest flag
countries bordering the EU
tourists from Peru
driving in Japan
where in Peru
height of the Dutch population
which country has the most languages
which country won
what was the capital of Brazil
population of Peru in 1850
population of Peru in 2090
largest country in 1970
capital of Europe
area of Europe
countries in Europe and Asia
countries not in the EU and NATO
does France border Brazil
is Taiwan part of China
is Greenland in NATO
is Australia a continent
time from London to Paris
what do people call Germany
what is the flag of the UK called
where is Portsmouth
population of 🐼 in China
[2 + 3] * 4
80 + 10%
what is GDP
法国有哪些地区
la antigua capital de Brasil
who colonised Peru > what is its capital
climate of Peru > what about Chile
""".strip().splitlines()


@pytest.mark.parametrize(("chat", "said"), ANSWERS.items())
async def test_an_instant_answer(chat, said):
    reply = await ask(*chat.split(" > "))
    rest = reply.text
    for part in said.split(" … "):
        assert part in rest
        rest = rest[rest.index(part) + len(part) :]
    assert reply.route == "instant"
    assert 2 <= len(reply.suggestions) <= 3


@pytest.mark.parametrize("chat", NEAR_MISSES)
async def test_a_near_miss_is_passed_on(chat):
    assert (await ask(*chat.split(" > "))).route != "instant"


@pytest.mark.parametrize(
    ("question", "route", "said"),
    [
        ("hi there!", "chat", "Ask me about any country"),
        ("你是谁", "chat", "Atlas Chat"),
        ("what's its population?", "none", "Which country do you mean?"),
        ("capital of Narnia", "none", "I don't recognise a country"),
        ("1 / 0", "none", "divides by zero"),
        ("weather in Oslo", "none", "turned off"),
        ("¿Quién ganó el mundial de fútbol?", "none", "No he encontrado"),
    ],
)
async def test_what_is_not_answered_is_explained(question, route, said):
    reply = await ask(question)
    assert reply.route == route
    assert said in reply.text


@pytest.mark.parametrize(
    ("question", "alts"),
    [
        ("tell me about Peru", ["Flag of Peru", "Map showing the location of Peru"]),
        ("compare the GDP of Peru and Chile", ["Bar chart. GDP. Chile"]),
        ("population of Peru since 2000", ["Line chart. Population. Peru"]),
        ("map of fertility in Africa", ["Map. Fertility rate"]),
        ("who borders Peru", ["Map. Peru and its neighbours"]),
        ("how far is Lima from Quito", ["Map. Lima – Quito"]),
        ("画一张秘鲁的图片", ["秘鲁"]),
    ],
)
async def test_pictures_come_where_they_help(question, alts):
    pictures = (await ask(question)).pictures
    assert [wanted in picture.alt for picture, wanted in zip(pictures, alts, strict=True)] == [True] * len(
        alts
    )
