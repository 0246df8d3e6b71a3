"""A loopback server that answers as the Phoronix client's source says that its servers do.

It prints its port, and appends each request to requests.jsonl. The path's first part picks a misbehaviour.
"""
import base64
import hashlib
import json
import threading
import urllib.parse
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

known_machines: set[str] = set()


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
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        with open("requests.jsonl", "a", encoding="utf-8") as log:
            print(json.dumps({"path": self.path, "body": body}), file=log)
        mode = self.path.split("/")[1]
        status = 200
        if mode == "silent":
            threading.Event().wait(30)
        if mode == "busy":
            status, reply = 503, f"busy, {self.headers['Authorization']}"
        elif mode in ("endless", "silent"):
            reply = "x" * 3_000_000
        else:
            reply = "Warning: something\n" + json.dumps(answer(dict(urllib.parse.parse_qsl(body, keep_blank_values=True))))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(reply.encode())

    do_PUT = do_POST


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
