"""A client of the live link: sends the first car to its top floor, and follows it there.

python3 ride.py ADDRESS     (the address that `hoistway serve` prints)
"""

import json
import sys
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

LINK = urlsplit(sys.argv[1])


def request(path: str, body: object = None) -> HTTPResponse:
    connection = HTTPConnection(LINK.netloc)
    method, text = ("POST", json.dumps(body)) if body else ("GET", None)
    connection.request(method, f"{path}?{LINK.query}", text)
    reply = connection.getresponse()
    return reply if reply.status < 300 else sys.exit(json.load(reply)["error"])


car = json.load(request("/building"))["cars"][0]
top = car["decks"][0]["serves"][-1]
events = request("/events")  # Listen before pressing, so that nothing is missed.
request("/actions", {"floor": {"car": car["id"], "deck": 0, "floor": top}})
for event in (json.loads(line[5:]) for line in events if line.startswith(b"data:")):
    if event.get("car") == car["id"]:
        print(f"{event['time_s']:.1f} s: {event['event']} at floor {event['floor']}")
        if event["event"] == "doors_opening" and event["floor"] == top:
            break
