//! The link to a list's next page.

use html5ever::local_name;

use super::handles::quoted;
use super::{classes, synthesis, upwards, words};
use crate::document::{Document, NodeId, ROOT};
use crate::value::clean_text;

const WORDS: [&str; 22] = [
    "next",
    "older",
    "weiter",
    "nächste",
    "vor",
    "suivant",
    "suivante",
    "siguiente",
    "successiva",
    "próxima",
    "volgende",
    "następna",
    "następne",
    "далее",
    "дальше",
    "следующая",
    "вперед",
    "далі",
    "次へ",
    "次のページ",
    "下一页",
    "다음",
];

/// Its selector, which does not rest on a position: that changes from page to page.
pub fn next_page(document: &Document) -> Option<String> {
    let leads_on = |&link: &NodeId| {
        document
            .attribute(link, "href")
            .is_some_and(|href| !href.starts_with('#') && !href.starts_with("javascript:"))
    };
    let is_marked = |&link: &NodeId| {
        document.attribute(link, "rel").is_some_and(|rel| rel.split(' ').any(|word| word == "next"))
    };
    let links = document
        .elements_named(ROOT, local_name!("a"))
        .filter(leads_on)
        .filter(|&link| document.text(link).trim().len() < 60);
    let likelihood = |link: NodeId| {
        let text = clean_text(document, link).to_lowercase();
        let tips = ["title", "aria-label"].iter().filter_map(|name| document.attribute(link, name));
        let is_said = tips
            .chain([&text[..]])
            .map(words)
            .any(|said| said.len() <= 3 && said.iter().any(|word| WORDS.contains(&word.as_str())));
        let names = |levels| {
            upwards(document, link)
                .take(levels)
                .flat_map(|node| classes(document, node).chain(document.attribute(node, "id")))
        };
        let in_pager = names(5).any(|name| name.to_ascii_lowercase().contains("pag"));
        let is_named = names(2).flat_map(words).any(|word| word == "next");
        let signs = [
            (is_marked(&link), 4),
            (is_said, 3),
            (is_named, 2),
            ([">", "›", "»", "→", ">>"].contains(&&text[..]), 2 - u8::from(text.len() > 1 && text != "›")),
            (in_pager, 2),
        ];
        signs.iter().filter(|(is_there, _)| *is_there).map(|(_, weight)| weight).sum::<u8>()
    };
    let best = links
        .map(|link| (likelihood(link), std::cmp::Reverse(link)))
        .max()
        .filter(|(likelihood, _)| *likelihood >= 3);
    let Some((_, std::cmp::Reverse(link))) = best else {
        return document
            .elements_named(ROOT, local_name!("link"))
            .any(|link| is_marked(&link) && leads_on(&link))
            .then(|| "link[rel~=next]".into());
    };
    // A pager above and one below the list are both fine.
    let href = document.attribute(link, "href");
    let is_exact = |css: &String| {
        let found = synthesis::find(document, css, &[ROOT]).concat();
        !found.is_empty() && found.iter().all(|&node| document.attribute(node, "href") == href)
    };
    let own = super::handles::handles(document, link).into_iter().map(|handle| handle.css);
    let under_parent = document
        .parent(link)
        .into_iter()
        .flat_map(|parent| super::handles::handles(document, parent))
        .map(|handle| format!("{} > a", handle.css));
    let by_tip = ["title", "aria-label"]
        .into_iter()
        .filter_map(|name| Some(format!("a[{name}={}]", quoted(document.attribute(link, name)?))));
    let by_text = Some(document.text(link).trim())
        .filter(|text| !text.is_empty())
        .map(|text| format!("a:contains({})", quoted(text)));
    let stable = own
        .chain(under_parent)
        .filter(|css| !css.contains(":nth-"))
        .chain(by_tip)
        .chain(by_text)
        .find(is_exact);
    Some(stable.unwrap_or_else(|| synthesis::for_field(document, ROOT, link, &[])))
}
