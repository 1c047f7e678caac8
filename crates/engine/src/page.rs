//! Bytes to a page that rules can be applied to.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use data_url::mime::Mime;
use encoding_rs::{Encoding, UTF_8};
use html5ever::local_name;
use serde_json::Value;
use trowel_model::{PageFacts, limits};
use url::Url;

use crate::document::{Document, ROOT};
use crate::parse::{Parsed, parse_html, parse_html_until_label, parse_json, parse_xml, prolog};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageError {
    #[error("{}", limits::page_too_large())]
    TooLarge,
    #[error("the page is empty")]
    Empty,
    #[error("the page nests elements more than {} deep", limits::PAGE_DEPTH)]
    TooDeep,
    #[error("the page has too many tags that are nested more than {} deep", limits::USUAL_DEPTH)]
    TooMuchDeep,
    #[error("the page has more than {} nodes or attributes", limits::PAGE_NODES)]
    TooManyNodes,
    #[error("a tag in the page has more than {} attributes", limits::TAG_ATTRIBUTES)]
    TooManyAttributes,
    #[error("this is a {0} file, not a page")]
    Binary(&'static str),
    #[error("the page is not well-formed XML: {0}")]
    Xml(String),
    #[error("the page is not valid JSON: {0}")]
    Json(String),
}

pub(crate) enum Body {
    Markup(Document),
    Json(Value),
}

pub struct Page {
    pub(crate) body: Body,
    pub(crate) facts: PageFacts,
    pub(crate) encoding: &'static Encoding,
    /// What relative addresses are resolved against.
    base: Option<Url>,
    pub(crate) source_bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Html,
    Xml,
    Json,
}

impl Page {
    pub fn parse(bytes: &[u8], facts: PageFacts) -> Result<Self, PageError> {
        if bytes.len() > limits::PAGE_BYTES {
            return Err(PageError::TooLarge);
        }
        if bytes.trim_ascii().is_empty() {
            return Err(PageError::Empty);
        }
        let is_binary = bytes.starts_with(b"%PDF")
            || Encoding::for_bom(bytes).is_none() && bytes[..bytes.len().min(64)].contains(&0);
        if let Some(kind) = is_binary
            .then(|| infer::get(bytes))
            .flatten()
            .filter(|kind| kind.matcher_type() != infer::MatcherType::Text)
        {
            return Err(PageError::Binary(kind.extension()));
        }
        let (body, encoding) =
            read_body(bytes, facts.header("content-type").and_then(|header| header.parse().ok()))?;
        let base = facts.url.as_deref().and_then(|url| Url::parse(url).ok());
        let mut page = Self { body, facts, encoding, base, source_bytes: bytes.len() };
        if let Some(base) =
            page.base_element().and_then(|href| page.resolve(href)).filter(|url| !url.cannot_be_a_base())
        {
            page.base = Some(base);
        }
        Ok(page)
    }

    fn base_element(&self) -> Option<&str> {
        let Body::Markup(document) = &self.body else { return None };
        document.elements_named(ROOT, local_name!("base")).find_map(|base| document.attribute(base, "href"))
    }

    /// Resolves an address as a browser does, which writes a query in the page's encoding.
    pub(crate) fn resolve(&self, address: &str) -> Option<Url> {
        let encoding = self.encoding;
        let encode: url::EncodingOverride = Some(&move |text| encoding.encode(text).0);
        Url::options()
            .base_url(self.base.as_ref())
            .encoding_override(encode.filter(|_| encoding != UTF_8))
            .parse(address)
            .ok()
    }

    pub fn memory_bytes(&self) -> usize {
        match &self.body {
            Body::Markup(document) => document.memory_bytes(),
            Body::Json(_) => 8 * self.source_bytes,
        }
    }
}

fn read_body(bytes: &[u8], mime: Option<Mime>) -> Result<(Body, &'static Encoding), PageError> {
    let label = mime
        .as_ref()
        .and_then(|mime| Encoding::for_label_no_replacement(mime.get_parameter("charset")?.as_bytes()));
    let certain = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(label);
    let (text, encoding, had_errors) = certain.unwrap_or(UTF_8).decode(bytes);
    let start = text.trim_start();
    let prolog = prolog(&start[..start.floor_char_boundary(4096)]);
    let is_xml =
        prolog.root != "html" && (prolog.is_declared || matches!(prolog.root.as_str(), "rss" | "feed"));
    // Pasted text has no type, and many servers send JSON and feeds as HTML.
    let format = match mime.as_ref().and_then(declared_format) {
        Some(Format::Json) => {
            return parse_json(&text)
                .map(|value| (Body::Json(value), encoding))
                .map_err(|error| PageError::Json(error.to_string()));
        }
        Some(declared) => declared,
        None if start.starts_with(['{', '['])
            && let Ok(value) = parse_json(&text) =>
        {
            return Ok((Body::Json(value), encoding));
        }
        None if is_xml
            && (mime.is_none_or(|mime| mime.subtype != "html")
                || matches!(prolog.root.as_str(), "rss" | "feed")) =>
        {
            Format::Xml
        }
        None => Format::Html,
    };
    let unlabelled =
        || prolog.encoding.or_else(|| had_errors.then(|| guess_encoding(bytes))).unwrap_or(UTF_8);
    let encoding = match (certain, format) {
        (Some(certain), _) => certain,
        (None, Format::Xml) => unlabelled(),
        (None, _) => match parse_html_until_label(&text, UTF_8)? {
            Parsed::Relabelled(other) => other,
            Parsed::Whole(document, is_confirmed) => match if is_confirmed { UTF_8 } else { unlabelled() } {
                same if same == UTF_8 => return Ok((Body::Markup(document), UTF_8)),
                other => other,
            },
        },
    };
    let text = if certain.is_some() { text } else { encoding.decode(bytes).0 };
    Ok((Body::Markup(if format == Format::Xml { parse_xml(&text)? } else { parse_html(&text)? }), encoding))
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // A page may have been cut off within a character, so this is not said to be the end.
    detector.feed(bytes, false);
    detector.guess(None, Utf8Detection::Allow)
}

fn declared_format(mime: &Mime) -> Option<Format> {
    match mime.subtype.rsplit('+').next()? {
        _ if mime.subtype == "xhtml+xml" => Some(Format::Html),
        "json" => Some(Format::Json),
        "xml" => Some(Format::Xml),
        _ => None,
    }
}
