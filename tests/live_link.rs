//! `hoistway serve`, and the server behind it, as their clients meet them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use hoistway::link::{Clock, Link, Token};
use hoistway_sim::building::{FloorNumber, Pattern, Use};
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Scenario, Simulation};
use hoistway_sim::units::Seconds;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::{exits, text};
use crate::driver::Driver;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Client {
    url: String,
    host: String,
    token: String,
}

impl Client {
    pub(crate) fn of(url: &str) -> Self {
        let (host, token) = url.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { url: url.into(), host: host.into(), token: token.into() }
    }

    /// HTTP 1.0 replies are not split into chunks, so they are easy to read.
    fn open(&self, line: &str, headers: &str, body: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let (host, length) = (&self.host, body.len());
        let request =
            format!("{line} HTTP/1.0\r\nHost: {host}\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = BufReader::new(stream);
        let head: Vec<_> =
            reply.by_ref().lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), reply)
    }

    fn authorization(&self) -> String {
        format!("Authorization: Bearer {}\r\n", self.token)
    }

    pub(crate) fn get(&self, path: &str) -> Value {
        let (status, reply) = self.open(&format!("GET {path}"), &self.authorization(), "");
        assert_eq!(status, 200, "{path}");
        serde_json::from_reader(reply).unwrap()
    }

    pub(crate) fn post(&self, path: &str, body: impl ToString) -> (u16, String) {
        let (status, reply) = self.open(&format!("POST {path}"), &self.authorization(), &body.to_string());
        (status, std::io::read_to_string(reply).unwrap())
    }

    fn events(&self) -> impl Iterator<Item = Value> + use<> {
        let lines = self.open("GET /events", &self.authorization(), "").1.lines().map(Result::unwrap);
        let began = Instant::now();
        let lines = lines.take_while(move |_| began.elapsed() < PATIENCE);
        lines.filter_map(|line| Some(serde_json::from_str(line.strip_prefix("data:")?).unwrap()))
    }

    fn state_once(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let state = self.get("/state");
            if holds(&state) {
                return state;
            }
            assert!(began.elapsed() < PATIENCE, "{state}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

struct Server {
    process: Child,
    folder: TempDir,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn serve(flags: &str) -> (Server, Client) {
    let folder = tempfile::tempdir().unwrap();
    exits(0, folder.path(), "new a.ron --floors 6 --cars 2");
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoistway"));
    command.current_dir(&folder).args(format!("serve a.ron --listen 127.0.0.1:0 {flags}").split_whitespace());
    let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut server = Server { process, folder };
    let url = BufReader::new(server.process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, Client::of(&url))
}

#[test]
fn clients_share_one_run_that_they_can_work_pause_and_rewind() {
    let (_server, client) = serve("--speed 50");
    let building = client.get("/building");
    assert_eq!(building["cars"][1]["decks"], json!([{ "serves": [0, 1, 2, 3, 4, 5] }]));
    let (car, mut events) = (&building["cars"][1]["id"], client.events());

    assert_eq!(client.post("/clock", json!({ "running": false })).0, 202);
    let action = json!({ "floor": { "car": car, "deck": 0, "floor": 4 } });
    assert_eq!(client.post("/actions", &action).0, 202);
    let paused = client.state_once(|state| state["cars"][1]["decks"][0]["lamps"] == json!([4]));
    assert!(paused["running"] == false && paused["cars"][1]["floor"] == 0);
    assert_eq!(events.next().unwrap()["action"], action);

    client.post("/clock", json!({ "running": true }));
    let opened = events.find(|event| event["event"] == "doors_opening").unwrap();
    assert!(&opened["car"] == car && opened["floor"] == 4, "{opened}");
    let deck = &client.get("/state")["cars"][1]["decks"][0];
    assert_eq!(deck["elevation_m"], building["floors"][4]["elevation_m"]);

    client.post("/clock", json!({ "running": false, "time_s": 0 }));
    assert_eq!(events.find(|event| event["event"] == "rewound").unwrap()["time_s"], 0.0);
    assert_eq!(client.get("/state")["cars"][1]["floor"], 0);
}

#[test]
fn every_action_in_the_manual_is_taken() {
    let (_server, client) = serve("--traffic lunch --speed 20");
    let manual = include_str!("../docs/live-link.md");
    let examples = manual.split_once("```json\n").unwrap().1.split_once("```").unwrap().0;
    let mut acted = client.events().filter(|event| event["event"] == "acted");
    for example in examples.replace("12", "5").lines() {
        assert_eq!(client.post("/actions", example), (202, String::new()), "{example}");
        assert_eq!(acted.next().unwrap()["action"], serde_json::from_str::<Value>(example).unwrap());
    }
    client.state_once(|state| state["cars"][0]["mode"] == "FireRecall" && state["people"] != 0);
}

#[test]
fn a_request_that_cannot_be_met_is_told_why() {
    let (_server, client) = serve("");
    let cases = [
        ("/actions", r#"{"open_doors": 9}"#, 422, "no car with the id 9"),
        ("/actions", r#"{"floor": {"car": 1, "deck": 0, "floor": 6}}"#, 422, "does not serve floor 6"),
        ("/actions", r#"{"floor": {"car": 1, "deck": 1, "floor": 2}}"#, 422, "has no deck 1"),
        ("/actions", r#"{"keypad": {"car": 1, "floor": 0, "to": -1}}"#, 422, "does not serve floor -1"),
        ("/actions", r#"{"call": {"car": 1, "floor": 2}}"#, 400, "missing field `direction`"),
        ("/actions", r#"{"fly": 1}"#, 400, "unknown variant `fly`"),
        ("/actions", &" ".repeat(4097), 413, "4096 bytes"),
        ("/clock", r#"{"speed": 0}"#, 422, "from 0.25 to 100"),
        ("/clock", r#"{"paused": true}"#, 400, "unknown field `paused`"),
        ("/a.ron", "", 404, "no such path"),
    ];
    for (path, body, status, cause) in cases {
        let reply = client.post(path, body);
        assert!(reply.0 == status && reply.1.contains(cause), "{body}: {reply:?}");
    }
}

#[test]
fn only_the_token_lets_a_client_in_and_never_from_another_origin() {
    let (server, client) = serve("");
    let status = |line: &str, headers: &str| client.open(line, headers, r#"{"open_doors": 1}"#).0;
    let lines = ["GET /", "GET /building", "GET /state", "GET /people", "GET /events", "POST /actions"];
    for line in lines.into_iter().chain(["POST /clock"]) {
        assert_eq!(status(line, ""), 401, "{line}");
        assert_eq!(status(&format!("{line}?token="), ""), 401, "{line}");
        assert_eq!(status(&format!("{line}?token={}", &client.token[1..]), ""), 401, "{line}");
        for origin in ["http://127.0.0.1:1", "null"] {
            assert_eq!(
                status(line, &format!("{}Origin: {origin}\r\n", client.authorization())),
                403,
                "{line}"
            );
        }
    }
    let own_origin = format!("Origin: http://{}\r\n", client.host);
    assert_eq!(status(&format!("POST /actions?token={}", client.token), &own_origin), 202);

    let taken = exits(1, server.folder.path(), &format!("serve a.ron --listen {}", client.host));
    assert!(text(&taken.stderr).contains(&format!("cannot listen on {}", client.host)));
    exits(2, server.folder.path(), "serve a.ron --token short");
}

#[test]
fn a_client_that_does_not_read_misses_events_and_holds_nothing_up() {
    let building = Tower::new(Use::Office, 10, 4).build().unwrap();
    let mut scenario = Scenario::new(Pattern::Lunch);
    scenario.walking = false;
    let mut simulation = Simulation::new(&building, &scenario).unwrap();
    let start = simulation.instant();
    simulation.seek(Seconds(1800.0));
    let (end, clock) = (simulation.instant(), Clock { running: true, speed: 1.0 });

    let address = "127.0.0.1:0".parse().unwrap();
    let mut link = Link::start(address, Token::random().unwrap(), &building, || {}).unwrap();
    let client = Client::of(&link.urls()[0]);
    let mut events = client.events();
    // Far more than the backlog and the system's buffers hold together.
    for _ in 0..500_000 / simulation.events().len() {
        link.publish(&building, &start, &[], clock);
        link.publish(&building, &end, simulation.events(), clock);
    }
    assert_eq!(client.get("/state")["time_s"], 1800.0);
    assert!(events.find(|event| event["event"] == "missed").unwrap()["count"].as_u64() > Some(0));

    drop(link);
    assert!(TcpStream::connect(&client.host).is_err(), "the port is closed");
}

#[test]
fn the_python_example_rides_to_the_top() {
    let (_server, client) = serve("--speed 50");
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/ride.py");
    let output = Command::new("python3").args([example, &client.url]).output().unwrap();
    assert!(text(&output.stdout).ends_with("doors_opening at floor 5\n"), "{output:?}");
}

#[test]
fn the_window_offers_its_run_only_while_the_link_is_switched_on() {
    let mut window = Driver::with(Tower::new(Use::Office, 6, 2).build().unwrap());
    window.menu("Play", "Live link…");
    assert_eq!(window.app().parts.link.url(), None);
    window.fill("Port", "0");
    window.click("Offer this run");
    let client = Client::of(window.app().parts.link.url().unwrap());
    assert!(client.host.starts_with("127.0.0.1:"));
    window.click("Close");

    client.post("/clock", json!({ "running": false }));
    client.post("/actions", json!({ "floor": { "car": 2, "deck": 0, "floor": 3 } }));
    let lamps = || client.get("/state")["cars"][1]["decks"][0]["lamps"].clone();
    window.wait_until("the button lights", |_| lamps() == json!([3]));
    assert_eq!(window.app().parts.play.instant().unwrap().cars[1].decks[0].lamps, [FloorNumber(3)]);

    let mut events = client.events();
    window.menu("Floors", "Add floor on top");
    window.wait_until("the edit is published", |_| client.get("/building")["floors"][6].is_object());
    assert_eq!(events.next().unwrap()["event"], "building_changed");

    window.click("Live link is on");
    window.click("Offer this run");
    assert!(TcpStream::connect(&client.host).is_err());
}
