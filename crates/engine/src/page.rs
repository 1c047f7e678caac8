//! Bytes to a page that rules can be applied to.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use data_url::mime::Mime;
use encoding_rs::{Encoding, UTF_8};
use html5ever::local_name;
use serde_json::Value;
use trowel_model::{PageFacts, limits};
use url::Url;

use crate::document::{Document, ROOT};
use crate::parse::{Parsed, parse_html, parse_html_until_label, parse_xml};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageError {
    #[error("{}", limits::page_too_large())]
    TooLarge,
    #[error("the page nests elements more than {} deep", limits::PAGE_DEPTH)]
    TooDeep,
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
        let is_binary = bytes.starts_with(b"%PDF")
            || Encoding::for_bom(bytes).is_none() && bytes[..bytes.len().min(64)].contains(&0);
        if let Some(kind) = is_binary
            .then(|| infer::get(bytes))
            .flatten()
            .filter(|kind| kind.matcher_type() != infer::MatcherType::Text)
        {
            return Err(PageError::Binary(kind.extension()));
        }
        let content_type = facts.header("content-type").and_then(|header| header.parse::<Mime>().ok());
        let label = content_type
            .as_ref()
            .and_then(|mime| Encoding::for_label_no_replacement(mime.get_parameter("charset")?.as_bytes()));
        let certain = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(label);
        let (text, encoding, had_errors) = certain.unwrap_or(UTF_8).decode(bytes);
        let declared = content_type.as_ref().and_then(declared_format);
        let json = || serde_json::from_str(&text).map(Body::Json);
        let (body, encoding) = match declared.unwrap_or_else(|| apparent_format(&text, content_type.as_ref()))
        {
            Format::Json if declared.is_some() => {
                (json().map_err(|error| PageError::Json(error.to_string()))?, encoding)
            }
            Format::Json if let Ok(body) = json() => (body, encoding),
            Format::Xml if certain.is_none() && !text.is_ascii() => {
                let text = xmloxide::encoding::decode_to_utf8(bytes)
                    .map_err(|error| PageError::Xml(error.to_string()))?;
                (Body::Markup(parse_xml(&text)?), encoding)
            }
            Format::Xml => (Body::Markup(parse_xml(&text)?), encoding),
            _ if certain.is_some() => (Body::Markup(parse_html(&text)?), encoding),
            _ => match parse_html_until_label(&text, UTF_8)? {
                Parsed::Whole(document, is_confirmed) if is_confirmed || !had_errors => {
                    (Body::Markup(document), UTF_8)
                }
                Parsed::Whole(..) => parse_as(guess_encoding(bytes), bytes)?,
                Parsed::Relabelled(encoding) => parse_as(encoding, bytes)?,
            },
        };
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

fn parse_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<(Body, &'static Encoding), PageError> {
    Ok((Body::Markup(parse_html(&encoding.decode(bytes).0)?), encoding))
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

/// Pasted text has no type, and many servers send JSON as HTML.
fn apparent_format(text: &str, mime: Option<&Mime>) -> Format {
    let start = text.trim_start();
    let start = &start[..start.floor_char_boundary(1024)];
    let is_xml = ["<?xml", "<rss", "<feed"].iter().any(|opening| start.starts_with(opening));
    let is_html = || {
        mime.is_some_and(|mime| mime.subtype == "html")
            || ["<html", "<!doctype html"].iter().any(|sign| start.to_ascii_lowercase().contains(sign))
    };
    match start.as_bytes().first() {
        Some(b'{' | b'[') => Format::Json,
        _ if is_xml && !is_html() => Format::Xml,
        _ => Format::Html,
    }
}
