//! A page as the preview's frame shows it: with node ids, with nothing that acts, and with every
//! address replaced by one on our server.
//!
//! The frame's sandbox and policy already stop scripts and outside requests. This copy leaves out
//! what they would stop, and what they would not, such as `<link rel=preconnect>`.

mod stylesheet;

use std::fmt::Write;

use trowel_model::NODE_ATTRIBUTE;
use url::Url;

use crate::document::{Document, Edge, Kind, NodeId, ROOT, escape, is_void};
use crate::page::{Body, Page};
use crate::value::image_address;
pub use stylesheet::rewrite_stylesheet;

/// Gives the address on our server from which an outside image, stylesheet or font is loaded.
pub type Proxy<'a> = &'a dyn Fn(&Url) -> String;

const STYLE: &str = "<style>[data-trowel-match]{outline:2px solid #e8590c!important;outline-offset:-1px!important;\
    box-shadow:inset 0 0 0 100vmax #e8590c24!important}\
    [data-trowel-hover]{outline:2px dashed #2563c9!important;outline-offset:-1px!important;cursor:crosshair!important}\
    html{scroll-behavior:auto!important}</style>";
const SOURCE_STYLE: &str = "<style>body{font:18px/1.5 ui-monospace,monospace;margin:12px;overflow-wrap:anywhere}\
    div div{margin-left:2ch}b{color:#5f3dc4;font-weight:400}pre{font:inherit;white-space:pre-wrap;margin:0}</style>";

pub fn render(page: &Page, proxy: Proxy) -> String {
    let mut html = String::new();
    match &page.body {
        Body::Markup(document) if !document.is_xml => {
            Renderer { page, document, proxy, html: &mut html }.page()
        }
        Body::Markup(document) => render_xml(document, &mut html),
        Body::Json(value) => {
            html.extend(["<!DOCTYPE html>", SOURCE_STYLE, "<pre>"]);
            escape(&format!("{value:#}"), false, &mut html);
        }
    }
    html
}

/// XML has no look of its own, so it is shown as source.
fn render_xml(document: &Document, html: &mut String) {
    html.extend(["<!DOCTYPE html>", STYLE, SOURCE_STYLE]);
    for edge in document.edges(ROOT) {
        match edge {
            Edge::Open(node) if document.is_element(node) => {
                let attributes =
                    document.attributes(node).flat_map(|(name, value)| [" ", name, "=\"", value, "\""]);
                let _writing_to_a_string = write!(html, "<div {NODE_ATTRIBUTE}={node}><b>");
                escape(&format!("<{}{}>", document.name(node), attributes.collect::<String>()), false, html);
                html.push_str("</b>");
            }
            Edge::Open(node) if document.kind(node) == Kind::Text => escape(document.text(node), false, html),
            Edge::Open(_) => {}
            Edge::Close(node) => html.extend(["<b>&lt;/", document.name(node), "></b></div>"]),
        }
    }
}

/// What a stylesheet or an attribute should hold for an address, if anything.
fn local_address(written: &str, resolve: &dyn Fn(&str) -> Option<Url>, proxy: Proxy) -> Option<String> {
    let written = written.trim();
    if written.starts_with('#') || written.starts_with("data:") {
        return Some(written.into());
    }
    resolve(written)
        .filter(|url| !written.is_empty() && matches!(url.scheme(), "http" | "https"))
        .map(|url| proxy(&url))
}

struct Renderer<'a> {
    page: &'a Page,
    document: &'a Document,
    proxy: Proxy<'a>,
    html: &'a mut String,
}

impl Renderer<'_> {
    fn page(&mut self) {
        let document = self.document;
        self.html.push_str(if document.is_quirky { "" } else { "<!DOCTYPE html>" });
        let mut left_out = None;
        for edge in document.edges(ROOT) {
            match edge {
                Edge::Close(node) if left_out == Some(node) => left_out = None,
                _ if left_out.is_some() => {}
                Edge::Open(node) if document.kind(node) == Kind::Text => {
                    escape(document.text(node), false, self.html)
                }
                Edge::Open(node) if !document.is_element(node) => {}
                Edge::Open(node) if !self.is_shown(node) => left_out = Some(node),
                Edge::Open(node) if matches!(&**document.name(node), "style" | "iframe") => {
                    self.open(node);
                    if &**document.name(node) == "style" {
                        self.html.push_str(&self.css(document.text(node)));
                    }
                    self.close(node);
                    left_out = Some(node);
                }
                Edge::Open(node) => self.open(node),
                Edge::Close(node) => self.close(node),
            }
        }
    }

    fn is_shown(&self, node: NodeId) -> bool {
        const UNSEEN: [&str; 14] = [
            "script", "meta", "base", "template", "noembed", "noframes", "frame", "embed", "param", "source",
            "track", "set", "animate", "title",
        ];
        let relations = self.document.attribute(node, "rel").unwrap_or_default().to_ascii_lowercase();
        match &**self.document.name(node) {
            "link" => {
                relations.contains("stylesheet") && !relations.contains("alternate")
                    || self.document.attribute(node, "as") == Some("style")
            }
            name => !UNSEEN.contains(&name),
        }
    }

    fn shown_name(&self, node: NodeId) -> &'static str {
        match &**self.document.name(node) {
            "xmp" | "plaintext" => "pre",
            "object" | "applet" => "span",
            name if !is_plain_name(name) => "span",
            _ => "",
        }
    }

    fn write_name(&mut self, node: NodeId) {
        let shown = self.shown_name(node);
        self.html.push_str(if shown.is_empty() { self.document.name(node) } else { shown });
    }

    fn open(&mut self, node: NodeId) {
        let document = self.document;
        self.html.push('<');
        self.write_name(node);
        let _writing_to_a_string = write!(self.html, " {NODE_ATTRIBUTE}={node}");
        let own = match &**document.name(node) {
            "img" => image_address(document, node)
                .and_then(|address| self.asset(address))
                .map(|address| ("src", address)),
            "link" => Some(("rel", "stylesheet".into())),
            _ => None,
        };
        let kept = document
            .attributes(node)
            .filter_map(|(name, value)| Some((name, self.attribute(node, name, value)?)));
        for (name, value) in own.into_iter().chain(kept).collect::<Vec<_>>() {
            self.html.extend([" ", name, "=\""]);
            escape(&value, true, self.html);
            self.html.push('"');
        }
        self.html.push('>');
        if document.tag(node) == "head" {
            self.html.push_str(STYLE);
        }
    }

    fn close(&mut self, node: NodeId) {
        if !is_void(self.document.tag(node)) {
            self.html.push_str("</");
            self.write_name(node);
            self.html.push('>');
        }
    }

    fn attribute(&self, node: NodeId, name: &str, value: &str) -> Option<String> {
        const DROPPED: [&str; 20] = [
            "src",
            "srcset",
            "srcdoc",
            "imagesrcset",
            "action",
            "formaction",
            "ping",
            "data",
            "rel",
            "target",
            "integrity",
            "crossorigin",
            "nonce",
            "autofocus",
            "autoplay",
            "manifest",
            "allow",
            "attributionsrc",
            "download",
            "contenteditable",
        ];
        match (&**self.document.name(node), name) {
            _ if name.starts_with("on")
                || name.starts_with("data-trowel")
                || DROPPED.contains(&name)
                || !is_plain_name(name) =>
            {
                None
            }
            ("link" | "image" | "feImage", "href" | "xlink:href") | (_, "poster" | "background") => {
                self.asset(value)
            }
            ("link", "media") if self.document.attribute(node, "onload").is_some() => None,
            ("a" | "area", "href" | "xlink:href") => Some("#".into()),
            (_, "href" | "xlink:href") => value.starts_with('#').then(|| value.into()),
            (_, "style") => Some(self.css(value)),
            _ if !self.document.is_html(node) && value.to_ascii_lowercase().contains("url(") => {
                Some(self.css(value))
            }
            _ => Some(value.into()),
        }
    }

    fn asset(&self, address: &str) -> Option<String> {
        local_address(address, &|address| self.page.resolve(address), self.proxy)
    }

    /// No “<” is left that could start a tag, however the frame parses the style sheet.
    fn css(&self, css: &str) -> String {
        let css = stylesheet::rewrite(css, &|address| self.asset(address));
        let css = css.replace("<!--", " ");
        let mut parts = css.split('<');
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |safe, part| safe + if part.starts_with([' ', '=']) { "<" } else { "\\3c " } + part)
    }
}

fn is_plain_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_:.".contains(&byte))
}
