//! What the link answers at each path. `docs/live-link.md` describes them for users.

use std::sync::{Arc, mpsc};

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{Html, IntoResponse};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, watch};

use super::access::{Refusal, Token, refuse_other_origins, require_token};
use super::json;
use super::messages::{Notice, Request, Snapshot};

/// In bytes. The longest action takes under a hundred.
const LARGEST_BODY: usize = 4096;

pub(super) struct Shared {
    pub latest: watch::Receiver<Arc<Snapshot>>,
    pub notices: broadcast::Sender<Notice>,
    pub requests: mpsc::SyncSender<Request>,
    pub on_request: Box<dyn Fn() + Send + Sync>,
}

impl Shared {
    /// Copies the pointer out, since the run cannot publish while it is borrowed.
    fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.latest.borrow())
    }
}

type Route = MethodRouter<Arc<Shared>>;

pub(super) fn router(shared: Shared, token: Token) -> Router {
    let no_such_path = "there is no such path; try /building, /state, /people, /events, /actions or /clock";
    Router::new()
        .route("/", get(Html(include_str!("page/index.html"))))
        .route("/building", reply_with(json::building))
        .route("/state", reply_with(json::state))
        .route("/people", reply_with(json::people))
        .route("/events", get(stream_events))
        .route("/actions", accept(Request::Act))
        .route("/clock", accept(Request::Clock))
        .fallback(async move || Refusal(StatusCode::NOT_FOUND, no_such_path.into()))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(from_fn_with_state(token, require_token))
        // A browser asks for these without the token. They hold nothing of the building.
        .route("/style.css", fixed_text("text/css", include_str!("page/style.css")))
        .route("/main.js", fixed_text("text/javascript", include_str!("page/main.js")))
        .route("/section.js", fixed_text("text/javascript", include_str!("page/section.js")))
        .route("/panel.js", fixed_text("text/javascript", include_str!("page/panel.js")))
        .layer(from_fn(refuse_other_origins))
        .with_state(Arc::new(shared))
}

fn fixed_text(media_type: &'static str, text: &'static str) -> Route {
    get(([(header::CONTENT_TYPE, media_type)], text))
}

fn reply_with(describe: fn(&Snapshot) -> serde_json::Value) -> Route {
    get(async move |State(shared): State<Arc<Shared>>| Json(describe(&shared.snapshot())))
}

fn accept<T: DeserializeOwned + 'static>(to_request: fn(T) -> Request) -> Route {
    post(async move |State(shared): State<Arc<Shared>>, body: Result<Bytes, BytesRejection>| {
        let body = body.map_err(|error| {
            Refusal(
                error.status(),
                format!("a request's body must arrive whole, in {LARGEST_BODY} bytes or fewer"),
            )
        })?;
        let request = serde_json::from_slice(&body).map(to_request);
        let request = request.map_err(|error| Refusal(StatusCode::BAD_REQUEST, error.to_string()))?;
        let checked = request.check(&shared.snapshot().building);
        checked.map_err(|cause| Refusal(StatusCode::UNPROCESSABLE_ENTITY, cause))?;
        let busy = || Refusal(StatusCode::TOO_MANY_REQUESTS, "too many requests are waiting already".into());
        shared.requests.try_send(request).map_err(|_| busy())?;
        (shared.on_request)();
        Ok::<_, Refusal>(StatusCode::ACCEPTED)
    })
}

async fn stream_events(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let events = futures_util::stream::unfold(shared.notices.subscribe(), async |mut notices| {
        let notice = match notices.recv().await {
            Ok(notice) => notice,
            Err(RecvError::Lagged(count)) => Notice::Missed { count },
            Err(RecvError::Closed) => return None,
        };
        Some((Event::default().json_data(notice), notices))
    });
    Sse::new(events).keep_alive(KeepAlive::default())
}
