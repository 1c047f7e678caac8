//! From bytes to values: encodings, formats, addresses and text.

use serde_json::{Value, json};
use trowel_engine::{Page, PageError};

use crate::{facts, program, texts, value};

fn paragraph(content_type: &str, bytes: &[u8]) -> Value {
    let page = Page::parse(bytes, facts(content_type)).unwrap();
    program(&json!([{"selector": "p", "data_key": "p", "data_type": "text"}])).unwrap().evaluate(&page).data["p"].clone()
}

fn read(page: &str, selector: &str, data_type: &str) -> Value {
    value(page, json!({"selector": selector, "data_type": data_type}))
}

#[test]
fn the_encoding_comes_from_the_mark_then_the_header_then_the_page_then_a_guess() {
    let russian = "Съешь же ещё этих мягких французских булок";
    let unlabelled = [b"<p>", &*encoding_rs::WINDOWS_1251.encode(russian).0].concat();
    let late_label =
        [format!("<!--{}-->", " ".repeat(5000)).as_bytes(), b"<meta charset=koi8-r><p>\xe4\xc1"].concat();
    let utf16: Vec<u8> = "\u{feff}<p>é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (content_type, bytes, expected) in [
        ("text/html; charset=windows-1251", "\u{feff}<p>é</p>".as_bytes(), "é"),
        ("text/html;CHARSET=\"windows-1251\";", b"<meta charset=utf-8><p>\xc4\xe0", "Да"),
        ("text/html; x=\u{fffd}; charset=windows-1251", b"<p>\xc4\xe0", "Да"),
        (
            "text/html; charset=nonsense",
            b"<meta http-equiv=Content-Type content='text/html; charset=windows-1251'><p>\xc4\xe0",
            "Да",
        ),
        ("", &late_label, "Да"),
        ("", "<!-- <meta charset=koi8-r> --><link charset=koi8-r><p>żółw".as_bytes(), "żółw"),
        ("", "<meta charset=utf-16><p>żółw".as_bytes(), "żółw"),
        ("", &"<p>żółw</p>ż".as_bytes()[..15], "żółw"),
        ("", &unlabelled, russian),
        ("", &utf16, "é"),
        ("", b"<?xml version='1.0' encoding='iso-8859-2'?><html><p>\xbf\xf3\xb3w", "żółw"),
        ("application/rss+xml", b"<?xml version='1.0' encoding='windows-1251'?><p>\xc4\xe0</p>", "Да"),
        ("application/xhtml+xml", b"<?xml version='1.0'?><html><P>a&nbsp;b<br></html>", "a\u{a0}b"),
    ] {
        assert_eq!(
            paragraph(content_type, bytes),
            expected,
            "{content_type} {}",
            String::from_utf8_lossy(bytes)
        );
    }
    assert_eq!(texts("<p>żółw</p>", "xpath", "//p"), json!(["żółw"]));
}

#[test]
fn what_is_not_a_page_says_so() {
    let error = |content_type, bytes: &[u8]| Page::parse(bytes, facts(content_type)).err().unwrap();
    assert_eq!(error("", b" \n"), PageError::Empty);
    assert_eq!(error("", b"%PDF-1.7"), PageError::Binary("pdf"));
    assert_eq!(error("", b"\x1f\x8b\x08\0\0\0\0\0"), PageError::Binary("gz"));
    assert!(
        error("application/json", b"{\n1")
            .to_string()
            .contains("not valid JSON: key must be a string at line 2")
    );
    assert!(matches!(error("text/xml", b"<a><b></a>"), PageError::Xml(_)));
    assert_eq!(paragraph("", b"[draft] <p>not JSON"), "not JSON");
}

#[test]
fn an_address_is_resolved_as_a_browser_does() {
    let late_base = format!("<!--{}--><base href='/x/'><a href=p>", " ".repeat(5000));
    for (page, expected) in [
        ("<!-- <base href='/x/'> --><a href=p>", json!("https://site.example/a/p")),
        (&late_base, json!("https://site.example/x/p")),
        ("<a href=' //other.example/é?q=é \n'>", json!("https://other.example/%C3%A9?q=%C3%A9")),
        ("<meta charset=windows-1251><a href='?q=&#1044;'>", json!("https://site.example/a/?q=%C4")),
        ("<a href='http://['>", json!("http://[")),
        ("<a href='#'>", Value::Null),
        ("<a href='JavaScript:go()'><img src=i.png>", json!("https://site.example/a/i.png")),
    ] {
        assert_eq!(read(page, "a", "url"), expected, "{page}");
    }
    assert_eq!(
        read("<li><svg><use href='#i'/></svg><a href=#>-</a><a href=p>", "li", "url"),
        "https://site.example/a/p"
    );
}

#[test]
fn a_lazy_image_gives_its_real_address() {
    for page in [
        "<img src='data:,' data-src=/a.jpg>",
        "<img src=/blank.gif data-original=/a.jpg>",
        "<img src=/r.jpg data-original-src=/a.jpg>",
        "<img src=/img/spacer.gif data-cp-src=/a.jpg>",
        "<img src=/a.jpg data-lazy=true data-hover-src=/b.jpg data-src='/{width}.jpg'>",
        "<img src=/blank.gif srcset='data:,x 1w, /a.jpg 800w'>",
        "<img srcset='/a.jpg 1x, /b.jpg 2x'>",
        "<picture><source data-srcset='/a.jpg 400w'><img></picture>",
        "<img src='data:,'><noscript><img src=/a.jpg></noscript>",
    ] {
        assert_eq!(read(page, "img", "url"), "https://site.example/a.jpg", "{page}");
    }
    assert_eq!(read("<img src='data:,' data-src=/a.jpg>", "img", "img"), "data:,");
}

#[test]
fn clean_text_is_what_a_reader_sees() {
    for (page, expected) in [
        ("<p>red <b>oak</b> desk</p>", "red oak desk"),
        ("<p>H<sub>2</sub>O</p>", "H2O"),
        ("<p>a<br>b</p>", "a b"),
        ("a<div>b</div>c<ul><li>d<li>e</ul><table><td>f<td>g</table>", "a b c d e f g"),
        ("a<script>x</script><style>y</style><!-- z -->b&nbsp;\n c", "ab c"),
    ] {
        assert_eq!(read(page, "body", "clean_text"), expected);
    }
}

#[test]
fn a_page_is_parsed_as_a_browser_with_scripts_off_parses_it() {
    assert_eq!(texts("<table><tr><td>1", "css", "table > tbody > tr > td"), json!(["1"]));
    assert_eq!(texts("<table><tr><td>1", "xpath", "//table/tbody/tr/td"), json!(["1"]));
    assert_eq!(
        texts("<body><noscript><p>1</p></noscript><template><p>2</p></template>", "css", "p"),
        json!(["1"])
    );
    assert_eq!(
        read(
            "<div>a&lt;<br title='\"<'><template><p>&nbsp;</template><!--c--><script>1<2</script>",
            "div",
            "html"
        ),
        "a&lt;<br title=\"&quot;&lt;\"><template><p>&nbsp;</p></template><!--c--><script>1<2</script>"
    );
}

#[test]
fn xml_keeps_its_names_as_written() {
    let feed = "<?xml version='1.0'?><feed xmlns='urn:a' xmlns:media='urn:m'><entry><pubDate>1</pubDate><link>/x</link><media:title>a<![CDATA[<b>]]></media:title></entry></feed>";
    for (selector_type, selector, expected) in [
        ("css", "pubDate", json!(["1"])),
        ("css", "pubdate", json!([])),
        ("css", r"entry > media\:title", json!(["a<b>"])),
        ("xpath", "/feed/entry/media:title/text()", json!(["a<b>"])),
        ("xpath", "concat(local-name(//media:*), ' ', namespace-uri(//link))", json!(["title urn:a"])),
    ] {
        assert_eq!(texts(feed, selector_type, selector), expected, "{selector}");
    }
    assert_eq!(
        texts("<?xml version='1.0'?><Товар A_USD='я'/>", "xpath", "/Товар/@A_USD[.='я']"),
        json!(["я"])
    );
    assert_eq!(read(feed, "entry", "url"), "https://site.example/x");
    assert_eq!(
        texts("\n<rss><a:b>x & y&nbsp;&#65;<![CDATA[<html>]]></a:b></rss>", "css", "rss"),
        json!(["x & y\u{a0}A<html>"])
    );
}

#[test]
fn a_table_has_its_spans_filled_in() {
    for (page, expected) in [
        (
            "<tr><th>A<th>B<tr><td rowspan=2>1<td>2<tr><td>3<tr><td colspan=2>4",
            json!([{"A": "1", "B": "2"}, {"A": "1", "B": "3"}, {"A": "4", "B": "4"}]),
        ),
        (
            "<tr><th colspan=3>Title<tr><th rowspan=2>A<th colspan=2>B<tr><th>x<th>y<tr><td>1<td>2",
            json!([{"A": "1", "B x": "2", "B y": null}]),
        ),
        (
            "<tr><td><th>A<th>A<tr><th>r<td>1<td><table><td>2</table>",
            json!([{"column_1": "r", "A": "1", "A_2": "2"}]),
        ),
        ("<tfoot><td>sum</tfoot><thead><td>A</thead><tr><td rowspan=0>1", json!([{"A": "1"}, {"A": "sum"}])),
        (
            "<thead><th>N<th>P<tr><td><select><option>All</select><tbody><th>a<th>1",
            json!([{"N": "a", "P": "1"}]),
        ),
        (
            "<tr><td colspan='2;'>Title<tr><th>N<th>P<tr><th>a<th>1<tr><th colspan=2>Veg",
            json!([{"N": "a", "P": "1"}, {"N": "Veg", "P": "Veg"}]),
        ),
        ("<tr><td>1<td>2", json!([{"column_1": "1", "column_2": "2"}])),
    ] {
        assert_eq!(read(&format!("<div><table>{page}"), "div", "table"), expected, "{page}");
    }
}
