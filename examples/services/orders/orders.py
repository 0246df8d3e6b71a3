"""Serves a customer's orders as JSON at /orders/CUSTOMER.  python3 orders.py FILE PORT"""
import json
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Orders(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self) -> None:
        super().setup()
        self.database = sqlite3.connect(sys.argv[1])

    def do_GET(self) -> None:
        customer = self.path.removeprefix("/orders/")
        rows = self.database.execute("SELECT id, cents FROM orders WHERE customer = ?", [customer])
        orders = [{"id": number, "cents": cents} for number, cents in rows]
        body = json.dumps(orders).encode()
        self.send_response(200 if orders else 404)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A line for each request would be much of the work."""


class Server(ThreadingHTTPServer):
    request_queue_size = 128


Server(("127.0.0.1", int(sys.argv[2])), Orders).serve_forever()
