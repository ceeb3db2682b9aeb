//! Who may use the link: those who have its token, and no other site's page.

use std::fmt;
use std::str::FromStr;

use axum::Json;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

/// The page loads nothing from elsewhere, and no other page may frame it.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; frame-ancestors 'none'";

/// The secret that every request must carry.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    const SHORTEST: usize = 16;

    pub fn random() -> std::io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    fn is(&self, given: &str) -> bool {
        self.0.as_bytes().ct_eq(given.as_bytes()).into()
    }
}

impl FromStr for Token {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fits_in_url = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if fits_in_url && text.len() >= Self::SHORTEST {
            Ok(Self(text.to_owned()))
        } else {
            Err(format!("a token is {} or more letters, digits, hyphens and underscores", Self::SHORTEST))
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A request that is not carried out. Its reply is `{"error": …}`.
pub(super) struct Refusal(pub StatusCode, pub String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}

#[derive(serde::Deserialize)]
struct TokenParameter {
    token: String,
}

pub(super) async fn require_token(State(token): State<Token>, request: Request, next: Next) -> Response {
    let header = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let in_header =
        header.and_then(|value| value.strip_prefix("Bearer ")).is_some_and(|given| token.is(given));
    let in_url = Query::<TokenParameter>::try_from_uri(request.uri()).is_ok_and(|url| token.is(&url.token));
    if in_header || in_url {
        return next.run(request).await;
    }
    let advice = "the token is missing or wrong; use the whole address that Hoistway showed";
    ([(header::WWW_AUTHENTICATE, "Bearer")], Refusal(StatusCode::UNAUTHORIZED, advice.into())).into_response()
}

/// Browsers name the page that makes a request in `Origin`. Other clients send none.
pub(super) async fn refuse_other_origins(request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = headers.get(header::HOST).map(HeaderValue::as_bytes);
    let is_own = |origin: &HeaderValue| host.is_some() && origin.as_bytes().strip_prefix(b"http://") == host;
    if !headers.get_all(header::ORIGIN).iter().all(is_own) {
        let cause = "pages from other sites may not use the link";
        return Refusal(StatusCode::FORBIDDEN, cause.into()).into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().extend(
        [
            (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-store"),
            // The page's address holds the token.
            (header::REFERRER_POLICY, "same-origin"),
        ]
        .map(|(name, value)| (name, HeaderValue::from_static(value))),
    );
    response
}
