use trowel_engine::{Page, frame};

use crate::facts;

fn render(page: &str) -> String {
    frame::render(&Page::parse(page.as_bytes(), facts("")).unwrap(), &|url| format!("/proxy{}", url.path()))
}

#[test]
fn every_address_leads_to_the_proxy_or_nowhere() {
    let html = render(
        r#"<link rel="preconnect stylesheet" href=//far.example/1.css><link rel=dns-prefetch href=//far.example><base target=_top>
        <style>@import "//far.example/2.css"; a { background: image-set("//far.example/3.png" 1x), URL(//far.example/4.png) } </style>
        <meta http-equiv=refresh content="0;//far.example"><body background=//far.example/5.png onload=far()>
        <img srcset="//far.example/6.png 2x" style="cursor: u\72l( '//far.example/7.png' )"><a href=//far.example ping=//far.example>
        <iframe srcdoc="<img src=//far.example>"></iframe><form action=//far.example><object data=//far.example></object>
        <svg><image href="//far.example/8.png"/><use href="//far.example#a"/><rect fill="url(//far.example/9.svg)"/><script>far()</script></svg>"#,
    );
    assert!(!html.contains("far") && !html.contains("preconnect"), "{html}");
    assert!((1..=9).all(|number| html.contains(&format!("/proxy/{number}."))), "{html}");
}

#[test]
fn text_cannot_become_markup_when_the_frame_parses_it() {
    for page in [
        "<svg><style>&lt;/style>&lt;link rel=preconnect></style></svg>",
        "<form><math><mtext></form><form><mglyph><style></math><link rel=preconnect>",
        "<xmp><link rel=preconnect></xmp><noscript><p title='</noscript><link rel=preconnect>'>",
    ] {
        assert!(!render(page).contains("<link"), "{}", render(page));
    }
}
