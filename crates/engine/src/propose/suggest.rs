//! A whole scraper from one page.

use html5ever::local_name;
use serde_json::json;
use trowel_model::{Action, ActionKind, DataType, Rule, Scraper, limits, slug, tree};

use super::groups::{Group, groups, is_furniture};
use super::{details, fields, naming, next_page, page_title, synthesis};
use crate::document::{Document, ROOT};
use crate::page::{Body, Page};
use crate::value::clean_text;

/// Below this score, a group may be a menu or a few boxes, so it needs every other sign of a main list.
const LIST_SCORE: f32 = 400.0;

/// A scraper for the page's main list, or else for its fields. It has no actions if nothing was found.
pub fn suggest(page: &Page) -> Scraper {
    let mut scraper = Scraper::default();
    let url = page.facts.url.as_deref().and_then(|url| url::Url::parse(url).ok());
    if let Some(url) = &url {
        scraper.name = url.host_str().unwrap_or_default().trim_start_matches("www.").into();
        scraper.url_expression =
            format!("^{}/", url.origin().ascii_serialization().replace('.', "\\.").replace('[', "\\["));
        scraper
            .run_settings
            .insert("start_urls".into(), json!([url.as_str().replace('[', "\\[").replace('{', "\\{")]));
    }
    if let Body::Markup(document) = &page.body {
        if url.is_none() {
            scraper.name =
                page_title(document).chars().take(limits::NAME_CHARS / 4).collect::<String>().trim().into();
        }
        add_actions(page, document, &mut scraper);
    }
    scraper.ident = slug(&scraper.name);
    tree::renumber(&mut scraper.actions);
    let mut ids = 1..;
    tree::for_each_mut(&mut scraper.actions, &mut |action| {
        action.id = ids.next().unwrap_or_default();
        tree::renumber(&mut action.child);
    });
    scraper
}

fn add_actions(page: &Page, document: &Document, scraper: &mut Scraper) {
    let (linked_data, next) = (details::from_linked_data(page), next_page::next_page(document));
    let things = synthesis::find(
        document,
        "[itemtype$='/Recipe'], [itemtype$='/Product'], [itemtype$='/JobPosting']",
        &[ROOT],
    )
    .concat();
    // A blog's <link rel=next> leads to its next post.
    let (is_about_one_thing, has_pager) =
        (things.len() == 1, next.as_ref().is_some_and(|next| !next.starts_with("link[")));
    let is_main = |group: &Group| {
        let is_list = match group.score >= LIST_SCORE {
            true => has_pager || fills_the_page(document, group),
            false => has_pager && fills_the_page(document, group) && !is_furniture(document, group.items[0]),
        };
        is_list && linked_data.is_none() && !is_about_one_thing
    };
    let Some(group) = groups(document, ROOT, 3).into_iter().next().filter(is_main) else {
        scraper.actions.extend(linked_data);
        return details::add_from_markup(page, document, &mut scraper.actions);
    };
    let key = naming::list_key(document, group.items[0]);
    let example = group.items[group.items.len() / 2];
    let plain = synthesis::for_list(document, &[ROOT], &[example], &[], &group.items);
    // Header rows and the like, if they are few, are left out by name.
    let mut strays = synthesis::find(document, &plain, &[ROOT]).concat();
    strays.retain(|node| group.items.binary_search(node).is_err());
    let exact = (1..=4)
        .contains(&strays.len())
        .then(|| synthesis::for_list(document, &[ROOT], &[example], &strays, &group.items));
    let selector = exact.filter(|css| !css.contains(":nth-")).unwrap_or(plain);
    let rule = Rule { selector, data_key: key.clone(), data_type: Some(DataType::Array), ..Rule::default() };
    let list = Action { child: fields::fields(document, &group.items), ..Action::new(rule) };
    scraper.run_settings.insert("records".into(), key.into());
    scraper.actions.push(match next {
        Some(selector) => Action {
            child: vec![list],
            ..Action::new(Rule { action: ActionKind::Paginate, selector, ..Rule::default() })
        },
        None => list,
    });
}

/// Whether the list outweighs the running text around it, as it does not beside an article or a product.
fn fills_the_page(document: &Document, group: &Group) -> bool {
    let letters = |node| clean_text(document, node).len();
    let in_list = |&node: &u32| {
        group.items[..group.items.partition_point(|&item| item <= node)]
            .last()
            .is_some_and(|&item| node < document.end(item))
    };
    let prose: usize = document
        .elements_named(ROOT, local_name!("p"))
        .filter(|node| !in_list(node))
        .map(letters)
        .filter(|&length| length > 120)
        .sum();
    let kind = synthesis::find(
        document,
        "meta[property='og:type']:is([content*=article], [content=product])",
        &[ROOT],
    )
    .concat();
    group.items.iter().map(|&item| letters(item)).sum::<usize>() > prose * if kind.is_empty() { 1 } else { 4 }
}
