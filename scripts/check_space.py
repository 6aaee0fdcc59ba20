"""Prove the upload by building and running it as a Space would: python -m scripts.check_space"""

import argparse
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import requests

from scripts.deploy import PYTHON, ROOT, allowed_files, checked_header

QUESTION, SUBJECT = "Show me the flag of Peru", "Peru"
START_SECONDS = 180
FILE_URL = re.compile(r'"url": "([^"]+)"')


class ZeroGpuHost(BaseHTTPRequestHandler):
    """ZeroGPU stops an app that does not report a `spaces.GPU` function as it launches."""

    reported = threading.Event()

    def do_POST(self) -> None:
        if self.path == "/startup-report":
            self.reported.set()
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


def copy_upload(folder: Path) -> None:
    for name in allowed_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)


def install(python: str, environment: Path, folder: Path, gradio_version: str) -> Path:
    """The builder resolves its own packages and the app's in a single call to pip."""
    subprocess.run([python, "-m", "venv", environment], check=True)
    installed = environment / ("Scripts" if os.name == "nt" else "bin") / "python"
    builders = [f"gradio[oauth,mcp]=={gradio_version}", "uvicorn", "websockets", "spaces"]
    pip = [str(installed), "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, "-r", "requirements.txt", *builders], cwd=folder, check=True)
    return installed


@contextmanager
def zero_gpu_variables() -> Iterator[dict[str, str]]:
    with HTTPServer(("127.0.0.1", 0), ZeroGpuHost) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield {
                "SPACES_ZERO_GPU": "true",
                "SPACES_ZERO_DEVICE_API_URL": f"http://127.0.0.1:{host.server_port}",
            }
        finally:
            host.shutdown()


@contextmanager
def started(python: Path, folder: Path, hardware_variables: dict[str, str]) -> Iterator[str]:
    """The running app's address. It inherits no key or setting, and calls no outside service."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    variables = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ} | {
        "HOME": str(folder.parent),
        "USERPROFILE": str(folder.parent),
        "SYSTEM": "spaces",
        "SPACE_ID": "owner/atlas",
        "SPACE_HOST": f"127.0.0.1:{port}",
        "GRADIO_SERVER_NAME": "127.0.0.1",
        "GRADIO_SERVER_PORT": str(port),
        "GRADIO_SSR_MODE": "true",
        "GRADIO_ANALYTICS_ENABLED": "False",
        "HF_HUB_OFFLINE": "1",
        "ATLAS_WEB": "off",
    }
    app = subprocess.Popen([python, "app.py"], cwd=folder, env=variables | hardware_variables)
    try:
        wait_for(app, url := f"http://127.0.0.1:{port}")
        yield url
    finally:
        app.kill()
        app.wait()


def wait_for(app: subprocess.Popen[bytes], url: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while app.poll() is None and time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if requests.get(f"{url}/gradio_api/startup-events", timeout=START_SECONDS).ok:
                return
        time.sleep(0.2)
    sys.exit("The app did not start.")


def fetch(url: str) -> str:
    response = requests.get(url, timeout=60)
    if not response.ok:
        sys.exit(f"{url} gave {response.status_code}.")
    return response.text


def check_answer(url: str) -> str:
    fetch(url)
    endpoint = f"{url}/gradio_api/call/ask"
    event = requests.post(endpoint, json={"data": [QUESTION, []]}, timeout=60).json()["event_id"]
    stream = fetch(f"{endpoint}/{event}")
    if not (done := re.search(r"^event: complete\ndata: (.*)", stream, re.MULTILINE)):
        sys.exit(f"/ask failed: {stream}")
    reply = json.loads(json.loads(done[1])[0])
    if SUBJECT not in reply["text"] or not reply["pictures"]:
        sys.exit(f"/ask gave no answer with a picture: {reply}")
    if not (files := FILE_URL.findall(json.dumps(reply["pictures"]))):
        sys.exit("The flag names no file.")
    for file in files:
        fetch(url + urlsplit(file).path)
    return str(reply["pictures"][0]["alt"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.check_space", description="Prove the upload.")
    parser.add_argument("--python", default=f"python{PYTHON}", help="default: %(default)s")
    python = parser.parse_args().python
    if (
        not shutil.which(python)
        or f" {PYTHON}." not in subprocess.run([python, "-V"], capture_output=True, text=True).stdout
    ):
        parser.error(f"give the path of a Python {PYTHON} with --python")
    header = checked_header()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "app")
        copy_upload(folder)
        print("Installing as the Spaces builder does...", flush=True)
        installed = install(python, Path(scratch, "venv"), folder, header["sdk_version"])
        with started(installed, folder, {}) as url:
            print(f"CPU: answered with a picture ({check_answer(url)}).", flush=True)
        with zero_gpu_variables() as variables, started(installed, folder, variables) as url:
            if not ZeroGpuHost.reported.is_set():
                sys.exit("ZeroGPU would stop this app: it has no spaces.GPU function when it launches.")
            print(f"ZeroGPU: answered with a picture ({check_answer(url)}).")


if __name__ == "__main__":
    main()
