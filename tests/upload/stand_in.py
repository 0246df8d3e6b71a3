"""A loopback server that answers as the Phoronix client's source says that its servers do.

It prints its port, and appends each request to requests.jsonl. The path's first part picks a misbehaviour.
"""
import base64
import email.utils
import hashlib
import json
import threading
import time
import urllib.parse
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

known_machines: set[str] = set()
reopening_times: dict[str, int] = {}


def answer(form: dict[str, str]) -> object:
    if form["r"] == "request_gsid":
        return {"openbenchmarking": {"gsid": {"gsid": "ABCDEF123", "gsid_e": "E" * 12, "gsid_p": "P" * 10}}}
    packed = form.get("composite_xml_gz")
    xml = zlib.decompress(base64.b64decode(packed), -15) if packed else base64.b64decode(form["composite_xml"])
    intact = hashlib.sha1(xml).hexdigest() == form["composite_xml_hash"]
    if form["r"] == "upload_test_result":
        accepted = intact and form["gsid"] == "ABCDEF123"
        return {"openbenchmarking": {"upload": {"url": "/result/1"} if accepted else {"error": "refused"}}}
    if form["aid"] != "GOOD01" or not intact:
        return {"phoromatic": {"error": "Invalid User"}}
    if form["msi"] not in known_machines:
        known_machines.add(form["msi"])
        return {"phoromatic": {"response": "Waiting For Approval."}}
    return {"phoromatic": {"upload_id": 7, "response": "Result Upload: 7"}}


class Handler(BaseHTTPRequestHandler):
    def ask_for_pause(self, form: str) -> None:
        """Refuses a path's first request with Retry-After, and a second one that comes too soon."""
        if self.path in reopening_times:
            self.send_response(201 if time.time() >= reopening_times[self.path] else 400)
        else:
            seconds = {"seconds": 2, "date": 3, "past": -60, "hours": 7200, "nonsense": 0}[form]
            reopening_times[self.path] = int(time.time()) + seconds
            date = email.utils.formatdate(reopening_times[self.path], usegmt=True)
            self.send_response(429)
            self.send_header("Retry-After", {"date": date, "past": date, "nonsense": "soon"}.get(form, str(seconds)))
        self.end_headers()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        with open("requests.jsonl", "a", encoding="utf-8") as log:
            print(json.dumps({"path": self.path, "body": body}), file=log)
        mode = self.path.split("/")[1]
        status = 200
        if mode == "pause":
            self.ask_for_pause(self.path.split("/")[2])
            return
        if mode == "silent":
            threading.Event().wait(30)
        if mode == "busy":
            status, reply = 503, f"busy, {self.headers['Authorization']}"
        elif mode == "broken":
            status, reply = 500, "broken"
        elif mode in ("endless", "silent"):
            reply = "x" * 3_000_000
        else:
            reply = "Warning: something\n" + json.dumps(answer(dict(urllib.parse.parse_qsl(body, keep_blank_values=True))))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(reply.encode())

    do_GET = do_PUT = do_POST


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
