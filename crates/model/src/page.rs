use serde::{Deserialize, Serialize};

use crate::choice::choices;

/// What is known about a page apart from its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageFacts {
    /// The address after redirects.
    pub url: Option<String>,
    pub original_url: Option<String>,
    pub status: Option<u16>,
    /// Names in lower case.
    pub headers: Vec<(String, String)>,
    /// In RFC 3339.
    pub fetched_at: Option<String>,
}

impl PageFacts {
    /// The facts of a file, whose extension may stand for a `Content-Type`.
    pub fn of_file(name: &str, url: Option<String>) -> Self {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
        let content_type = match extension.as_deref() {
            Some("json") => Some("application/json"),
            Some("xml" | "rss" | "atom") => Some("application/xml"),
            _ => None,
        };
        let headers = content_type.map(|value| ("content-type".into(), value.into())).into_iter().collect();
        Self { original_url: url.clone(), url, headers, ..Self::default() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().rev().find(|(found, _)| found == name).map(|(_, value)| value.as_str())
    }
}

choices! {
    /// What the `page` type can read.
    Fact {
        Url = "url", "Address";
        OriginalUrl = "original_url", "Address before redirects";
        Status = "status", "HTTP status";
        Encoding = "encoding", "Encoding";
        Etag = "etag", "ETag";
        LastModified = "last_modified", "Last modified";
        FetchedAt = "fetched_at", "Time of download";
    }
}
