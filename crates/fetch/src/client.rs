use std::error::Error;
use std::time::Duration;

use reqwest::header::{ACCEPT, SET_COOKIE};
use reqwest::redirect::Policy;
use reqwest::{Client, Response, StatusCode};
use trowel_model::{PageFacts, limits};
use url::Url;

use crate::{Guard, RawPage, Refusal};

const USER_AGENT: &str = concat!("Mozilla/5.0 (compatible; Trowel/", env!("CARGO_PKG_VERSION"), ")");
const MAX_REDIRECTS: usize = 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FetchError {
    #[error("this is not an address: {0}")]
    Address(#[from] url::ParseError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the site answered {0}")]
    Status(StatusCode),
    #[error("{}", limits::page_too_large())]
    TooLarge,
    #[error("the site redirected more than {MAX_REDIRECTS} times")]
    Redirects,
    #[error("the site did not answer in time")]
    Timeout,
    #[error("the site could not be reached: {0}")]
    Unreachable(String),
    #[error("the download failed: {0}")]
    Broken(String),
}

impl From<reqwest::Error> for FetchError {
    fn from(error: reqwest::Error) -> Self {
        let causes = || std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
        let root_cause = causes().last().map(ToString::to_string).unwrap_or_default();
        match causes().find_map(|cause| cause.downcast_ref::<Refusal>()) {
            Some(refusal) => refusal.clone().into(),
            None if error.is_redirect() => Self::Redirects,
            None if error.is_timeout() => Self::Timeout,
            None if error.is_connect() => Self::Unreachable(root_cause),
            None => Self::Broken(root_cause),
        }
    }
}

/// An HTTP client whose every connection passes the guard.
#[derive(Clone)]
pub struct Fetcher {
    client: Client,
    guard: Guard,
}

impl Fetcher {
    pub fn new(guard: Guard) -> Result<Self, FetchError> {
        let redirect_guard = guard.clone();
        let redirects = Policy::custom(move |attempt| match redirect_guard.check_url(attempt.url()) {
            Err(refusal) => attempt.error(refusal),
            Ok(()) if attempt.previous().len() > MAX_REDIRECTS => attempt.error(FetchError::Redirects),
            Ok(()) => attempt.follow(),
        });
        let client = Client::builder()
            .dns_resolver(guard.clone())
            .redirect(redirects)
            // A proxy would resolve names where the guard cannot see.
            .no_proxy()
            .user_agent(USER_AGENT)
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(TIMEOUT)
            .build()?;
        Ok(Self { client, guard })
    }

    pub async fn get(&self, address: &str) -> Result<RawPage, FetchError> {
        let url = Url::parse(address)?;
        self.guard.check_url(&url)?;
        let response = self.client.get(url.clone()).header(ACCEPT, "text/html, */*;q=0.8").send().await?;
        if !response.status().is_success() {
            return Err(FetchError::Status(response.status()));
        }
        // Any viewer can read what is saved.
        let headers = response.headers().iter().filter(|(name, _)| *name != SET_COOKIE);
        let facts = PageFacts {
            url: Some(without_password(response.url().clone())),
            original_url: Some(without_password(url)),
            status: Some(response.status().as_u16()),
            headers: headers
                .map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()))
                .collect(),
            fetched_at: Some(format!("{:.0}", jiff::Timestamp::now())),
        };
        Ok(RawPage { facts, body: read_body(response).await? })
    }
}

pub fn without_password(mut url: Url) -> String {
    let _none_without_a_host = (url.set_username(""), url.set_password(None));
    url.into()
}

/// The limit is on decoded bytes, so a small compressed answer cannot fill memory.
async fn read_body(mut response: Response) -> Result<Vec<u8>, FetchError> {
    if response.content_length().is_some_and(|length| length > limits::PAGE_BYTES as u64) {
        return Err(FetchError::TooLarge);
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > limits::PAGE_BYTES {
            return Err(FetchError::TooLarge);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}
