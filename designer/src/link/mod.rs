//! The live link: a running building, offered to other programs and to phones over HTTP.
//!
//! Whoever owns the run calls [`Link::publish`] and [`Link::requests`]. Neither waits for a client, since
//! the server has its own thread and shares only bounded channels with them.

mod access;
mod json;
mod messages;
mod routes;
mod window;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use hoistway_sim::building::Building;
use hoistway_sim::traffic::{Event, Instant};
use tokio::sync::{broadcast, oneshot, watch};

pub use access::Token;
pub use messages::{Clock, ClockChange, Request};
use messages::{Notice, Snapshot};
pub use window::LiveLink;

/// Where the link listens unless it is told otherwise.
pub const USUAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8642);
/// How far a client may fall behind the events before it misses some.
const EVENT_BACKLOG: usize = 16_384;
/// The most requests that wait for the run to take them.
const REQUEST_BACKLOG: usize = 256;

/// A listening server. Dropping it closes every connection.
pub struct Link {
    address: SocketAddr,
    token: Token,
    snapshot: watch::Sender<Arc<Snapshot>>,
    notices: broadcast::Sender<Notice>,
    requests: mpsc::Receiver<Request>,
    /// How many of the run's events have been published.
    published_events: usize,
    server: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Link {
    /// Starts listening. `on_request` is called, on another thread, whenever a request is waiting.
    pub fn start(
        address: SocketAddr,
        token: Token,
        building: &Building,
        on_request: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let (snapshot, latest) = watch::channel(Arc::new(Snapshot::of(building)));
        let notices = broadcast::Sender::new(EVENT_BACKLOG);
        let (request_sender, requests) = mpsc::sync_channel(REQUEST_BACKLOG);
        let shared = routes::Shared {
            latest,
            notices: notices.clone(),
            requests: request_sender,
            on_request: Box::new(on_request),
        };
        let router = routes::router(shared, token.clone());

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(axum::serve(listener, router).into_future());
        let (stop, stopped) = oneshot::channel();
        let serve_until_stopped = move || runtime.block_on(stopped).unwrap_or_default();
        let thread = std::thread::Builder::new().name("live link".into()).spawn(serve_until_stopped)?;
        let server = Some((stop, thread));
        Ok(Self { address, token, snapshot, notices, requests, published_events: 0, server })
    }

    /// The addresses of the page, with the token. The one that another device is likeliest to reach is first.
    pub fn urls(&self) -> Vec<String> {
        let listening = self.address.ip();
        let mut hosts = vec![listening];
        if listening.is_unspecified() {
            let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|it| it.ip());
            hosts = own.filter(|host| host.is_ipv4() == listening.is_ipv4()).collect();
            hosts.sort_by_key(IpAddr::is_loopback);
        }
        let url =
            |host| format!("http://{}/?token={}", SocketAddr::new(host, self.address.port()), self.token);
        hosts.into_iter().map(url).collect()
    }

    /// What clients have asked for since the last call.
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        self.requests.try_iter().take(REQUEST_BACKLOG)
    }

    /// Shows clients this instant, and sends them those of the run's `events` that are new.
    pub fn publish(&mut self, building: &Building, instant: &Instant, events: &[Event], clock: Clock) {
        let last = Arc::clone(&self.snapshot.borrow());
        let is_edited = !last.building.is_clone_of(building);
        let revision = last.revision + u64::from(is_edited);
        let snapshot = Snapshot { building: building.clone(), revision, instant: instant.clone(), clock };
        self.snapshot.send_replace(Arc::new(snapshot));

        let published = std::mem::replace(&mut self.published_events, events.len());
        let time = instant.time;
        // Sending fails only when nobody is listening.
        let send = |notice| drop(self.notices.send(notice));
        match events.get(published..) {
            _ if is_edited => send(Notice::BuildingChanged { time }),
            Some(new) if time >= last.instant.time => {
                // After a leap ahead, no client could be sent more than the backlog anyway.
                let (missed, sent) = new.split_at(new.len().saturating_sub(EVENT_BACKLOG - 1));
                if !missed.is_empty() {
                    send(Notice::Missed { count: missed.len() as u64 });
                }
                sent.iter().for_each(|&event| send(Notice::Happened(event)));
            }
            _ => send(Notice::Rewound { time }),
        }
    }
}

impl Drop for Link {
    /// Waits for the server to end, so that its port is free to listen on again.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.server.take() {
            drop(stop);
            thread.join().unwrap_or_default();
        }
    }
}
