"""The chat in real Chromium. A console error, or a request that leaves the app, fails any test."""

import base64
import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import Chat, chromium
from tests.running import running
from tests.standins.openai import OpenAI, Say, call

SAVED_CHAT = Path(__file__).parent / "fixtures/saved_chat.json"
DRAWN = "#chat svg.marks"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def keyless():
    with running() as app:
        yield app


@pytest.fixture(scope="module")
def model():
    with OpenAI("unscripted") as model, running(**model.environment, ATLAS_INSTANT="off") as model.app:
        yield model


@pytest.fixture
def visit(browser):
    chats = []

    def open_page(app, **options):
        chats.append(Chat(browser, app.url, **options))
        return chats[-1]

    yield open_page
    faults = [fault for chat in chats for fault in chat.faults]
    for chat in chats:
        chat.context.close()
    assert faults == []


def test_the_first_screen_and_its_examples(visit, keyless):
    chat = visit(keyless)
    expect(chat.page.get_by_text("No language model is on")).to_be_visible()
    for index in range(chat.page.locator("button.example").count()):
        chat.page.locator("button.example").nth(index).click()
        chat.settled(1)
        expect(chat.page.locator(DRAWN).first).to_be_visible()
        chat.press("New chat")
    expect(chat.page.locator("#chats li")).to_have_count(6)


def test_a_conversation_with_steps_sources_and_follow_ups(visit, keyless):
    chat = visit(keyless)
    expect(chat.ask("What are the region and subregion of Brazil?")).to_contain_text("South America")
    expect(chat.ask("And what are the currency and capital there?")).to_contain_text("Brasília")
    expect(chat.page.locator(".byline").last).to_contain_text(
        "No language model used · Sources: Unicode CLDR"
    )
    chat.page.locator(".thought-group .title").last.click()
    expect(chat.page.get_by_text('fields=["currency", "capital"]')).to_be_visible()
    chat.page.locator("button.option").first.click()
    expect(chat.settled(3)).to_contain_text("Portuguese")


def edit(chat, index, question):
    chat.page.get_by_role("button", name="Edit").nth(index).click()
    chat.page.locator("#chat textarea").fill(question)
    chat.page.locator("#chat").get_by_role("button", name="Submit").click()


def test_undo_retry_edit_and_clear_change_the_memory_too(visit, keyless):
    chat = visit(keyless)
    chat.ask("capital of Peru")
    chat.ask("capital of Chile")
    chat.press("Undo")
    chat.settled(1)
    expect(chat.box).to_have_value("capital of Chile")
    expect(chat.ask("its currency")).to_contain_text("Peruvian sol")

    turns = keyless.log.count("route=")
    with chat.page.expect_response("**/queue/join*"):
        chat.press("Retry")
    expect(chat.settled(2)).to_contain_text("Peruvian sol")
    assert keyless.log.count("route=") == turns + 1

    edit(chat, 0, "capital of Laos")
    expect(chat.settled(1)).to_contain_text("Vientiane")

    chat.press("Clear")
    chat.settled(0)
    expect(chat.ask("its currency")).to_contain_text("Which country do you mean?")


def test_an_empty_or_huge_question_leaves_the_chat_usable(visit, keyless):
    chat = visit(keyless)
    expect(chat.ask("   ")).to_contain_text("Type a question")
    expect(chat.ask("Peru " * 5_000)).to_contain_text("too long")
    expect(chat.ask("capital of Peru")).to_contain_text("Lima")


def test_a_table_and_a_picture_can_be_saved_on_a_phone_in_chinese(visit, keyless):
    chat = visit(keyless, viewport={"width": 390, "height": 800}, locale="zh-CN", color_scheme="dark")
    chat.ask("人口最多的3个国家")
    with chat.page.expect_download() as table:
        chat.page.get_by_text("下载 CSV").click()
    assert table.value.path().read_bytes().startswith("\ufeff国家,人口（人、2025）\r\n印度,14".encode())
    chat.page.locator(".vega-embed summary").click()
    with chat.page.expect_download() as picture:
        chat.page.locator(".vega-actions a").click()
    assert Image.open(picture.value.path()).width == 1320
    box = chat.page.locator(DRAWN).bounding_box()
    assert box["x"] + box["width"] <= 390


def test_a_chat_survives_a_reload_and_a_restart(visit):
    with running() as app:
        chat = visit(app)
        chat.ask("Generate an image of Holland")
        chat.page.reload()
        expect(chat.page.locator(DRAWN)).to_contain_text("Amsterdam")
        assert chat.faults == []
        app.restart()
        expect(chat.ask("Now one of Greece")).to_contain_text("Greece")
        chat.faults.clear()  # The browser reports the connection that the restart broke.
        chat.page.reload()
        expect(chat.page.locator(DRAWN)).to_have_count(2)
        chat.page.goto("about:blank")


def store(chat, saved):
    chat.page.evaluate(
        """(saved) => new Promise((done) => {
            indexedDB.open("atlas-chat").onsuccess = ({ target }) =>
                Object.assign(target.result.transaction("chats", "readwrite"), { oncomplete: done })
                    .objectStore("chats").put(saved);
        })""",
        saved,
    )
    chat.page.reload()
    chat.page.locator("#chats li button").first.click()


def test_a_chat_saved_by_the_first_release_opens_whole(visit, keyless):
    chat = visit(keyless)
    store(chat, json.loads(SAVED_CHAT.read_text("utf-8")))
    expect(chat.answers).to_have_count(4)
    expect(chat.page.locator(DRAWN)).to_have_count(3)
    expect(chat.page.locator("#chat td").first).to_have_text("印度")
    assert chat.page.locator("#chat figure img").evaluate("image => image.naturalWidth") == 64
    expect(chat.ask("and its capital?")).to_contain_text("Lima")


def test_a_chat_of_a_hundred_turns_draws_and_sends_only_its_end_but_keeps_it_all(visit, keyless):
    chat, saved = visit(keyless), json.loads(SAVED_CHAT.read_text("utf-8"))
    store(chat, saved | {"turns": saved["turns"][-1:] * 100})
    expect(chat.answers).to_have_count(10)
    with chat.page.expect_request("**/queue/join*") as sent:
        expect(chat.ask("and its capital?")).to_contain_text("Lima")
    assert len(sent.value.post_data_json["data"][1]) == 10
    edit(chat, -1, "capital of Laos")
    expect(chat.answers.last).to_contain_text("Vientiane")
    chat.press("Show earlier messages")
    expect(chat.answers).to_have_count(101)


def test_a_model_is_named_and_its_picture_shown_and_kept(visit, model):
    model.script = [call("countries_image_generator", country="Holland")]
    chat = visit(model.app)
    expect(chat.page.get_by_text("Every question is sent to 127.0.0.1")).to_be_visible()
    chat.ask("Generate an image of Holland")
    chat.page.reload()
    expect(chat.page.get_by_alt_text("An AI-generated picture of the Netherlands")).to_be_visible()
    with chat.page.expect_download() as picture:
        chat.page.get_by_text("Save picture").click()
    assert Image.open(picture.value.path()).size == (64, 64)


@pytest.mark.parametrize("start", ["typed", "example"])
def test_stop_keeps_the_text_and_cancels_the_request(visit, model, start):
    model.script = [Say("word " * 2000, pace=0.05), "Next."]
    model.hung_up.clear()
    chat = visit(model.app)
    chat.send("Tell a long story") if start == "typed" else chat.page.locator("button.example").first.click()
    expect(chat.answers).to_contain_text("word word")
    chat.page.locator("#question .stop-button").click()
    expect(chat.page.get_by_text("Stopped.")).to_be_visible()
    assert model.hung_up.wait(30)
    expect(chat.ask("Go on")).to_have_text("Next.")
    expect(chat.answers.first).to_contain_text("word word")


def test_text_shows_as_written_and_fetches_nothing(visit, model):
    far = "http://127.0.0.1:9/leak"
    written = f'$5 or $$6$$, 1~2万 and 3~4万, 2*3*4 <img src="{far}"> <p style="background:url({far})">'
    model.script = [f"{written} **首都：**北京 ![x]({far})"]
    chat = visit(model.app)
    answer = chat.ask(question := f'<b>hi</b> <img src="{far}"> **there** ~a~')
    expect(answer).to_contain_text(written)
    expect(answer.locator("strong")).to_have_text("首都：")
    expect(chat.questions).to_have_text(question)
    expect(chat.page.locator(".byline")).to_contain_text("Written by the language model gpt-6-luna")


def attach(chat, name, content):
    with chat.page.expect_response("**/upload?*"):
        chat.page.locator("#question input[type=file]").set_input_files(
            {"name": name, "mimeType": "image/jpeg", "buffer": content}
        )
    expect(chat.page.locator("#question .thumbnail-item")).to_be_visible()


def photo():
    exif, file = Image.Exif(), BytesIO()
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)  # GPS latitude
    Image.new("RGB", (3000, 2000), "red").save(file, "JPEG", exif=exif)
    return file.getvalue()


def test_a_photo_is_shrunk_and_loses_its_location(visit, model):
    model.script = ["A red flag."]
    chat = visit(model.app)
    attach(chat, "flag.jpg", photo())
    expect(chat.ask("Whose flag is this?")).to_have_text("A red flag.")
    url = model.prompts[-1].body["messages"][-1]["content"][1]["image_url"]["url"]
    sent = Image.open(BytesIO(base64.b64decode(url.partition(",")[2])))
    assert (sent.width, dict(sent.getexif())) == (1024, {})
    expect(chat.page.locator("#chat .user img")).to_be_visible()


@pytest.mark.parametrize(
    ("content", "why"),
    [(photo(), "no model that can see"), (b"%PDF", "can't read that file")],
    ids=["photo", "pdf"],
)
def test_an_upload_that_cannot_be_used_is_explained(visit, keyless, content, why):
    chat = visit(keyless)
    attach(chat, "file.jpg", content)
    expect(chat.ask("What is this?")).to_contain_text(why)
