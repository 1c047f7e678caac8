//! Suggested, picked and repaired rules.

use serde_json::{Value, json};
use trowel_engine::{Page, compile, pick, repair, suggest};
use trowel_model::{Action, Pick, PickRequest, Picked, file, tree};

use crate::facts;

pub fn page(html: impl AsRef<[u8]>) -> Page {
    Page::parse(html.as_ref(), facts("")).unwrap()
}

fn data(actions: &[Action], page: &Page) -> Value {
    let extraction = compile(actions).unwrap().evaluate(page);
    assert!(extraction.errors.is_empty(), "{:?}", extraction.errors);
    extraction.data.into()
}

pub fn repaired(mut actions: Vec<Action>, old: &Page, new: &Page) -> Vec<Action> {
    for mend in repair(&actions, old, new) {
        if let Some((selector, _)) = mend.proposal {
            tree::find_mut(&mut actions, mend.action).unwrap().rule.selector = selector;
        }
    }
    actions
}

fn each(count: usize, write: impl Fn(usize) -> String) -> String {
    (1..=count).map(write).collect()
}

#[test]
fn the_main_list_is_suggested_over_a_longer_menu() {
    let menu = each(40, |n| format!("<li><a href=/c{n}>Category {n}</a> <span>({n})</span>"));
    let job = |n| {
        format!(
            "<div class='css-9x8y7z job'><h2><a href=/j{n}>Gardener {n}</a></h2><p>in <b class=location>Town {n}</b></p><i>£{n}0.50</i></div>"
        )
    };
    let listing = page(format!(
        "<nav><ul>{menu}</ul></nav>{}<div class=pager><a href=?p=1>1</a><a href=?p=2>Next ›</a></div>",
        each(6, job)
    ));
    let scraper = suggest(&listing);
    assert_eq!(
        (&scraper.run_settings["records"], scraper.actions[0].rule.selector.as_str()),
        (&json!("jobs"), "a:contains(\"Next ›\")")
    );
    let jobs = &data(&scraper.actions, &listing)["jobs"];
    assert_eq!(
        jobs[5],
        json!({"title": "Gardener 6", "url": "https://site.example/j6", "location": "Town 6", "price": 60.5})
    );
    assert_eq!(file::read(&file::write(&scraper)), Ok(scraper));
}

#[test]
fn a_page_about_one_thing_gets_its_fields() {
    let product = json!({"@type": "Product", "name": "Tea &amp; pot", "offers": [{"price": "1.250"}]});
    let detail = page(format!(
        "<meta property=og:image content=/t.jpg><script type=application/ld+json>{product}</script>"
    ));
    assert_eq!(
        data(&suggest(&detail).actions, &detail),
        json!({"title": "Tea & pot", "price": 1.25, "image": "https://site.example/t.jpg"})
    );
}

#[test]
fn a_picked_selector_prefers_what_is_stable() {
    for (html, selector, key) in [
        ("<b class='x1y2z3' itemprop=brandName target>A</b><b>B</b>", "[itemprop=brandName]", "brand_name"),
        ("<p class='mt-2 css-1a2b3c summary' target>A</p><p>B</p>", ".summary", "summary"),
        (
            "<table><tr><th>Size<td>L<tr><th>Net weight:<td target>2 kg</table>",
            "th:contains(\"Net weight\") + td",
            "net_weight",
        ),
        ("<p>A</p><p class='md:w-1/2' target>x</p>", r".md\:w-1\/2", "text"),
        ("<div class=author><span target>A</span></div><span>B</span>", ".author span", "author"),
    ] {
        let (page, find) = (page(html), file::read(r#"[{"selector": "[target]"}]"#).unwrap().actions);
        let node = compile(&find).unwrap().inspect(&page, Some(1)).1.highlights[0].node;
        let request = PickRequest {
            sample: 0,
            actions: Vec::new(),
            pick: Pick::Field { node, as_text: false, replaces: None },
        };
        let Some(Picked::Field { rule, .. }) = pick(&page, &request) else { panic!("{html}") };
        assert_eq!((rule.selector.as_str(), rule.data_key.as_str()), (selector, key));
    }
}

#[test]
fn a_repair_works_when_the_new_page_shows_another_item() {
    let old = page(format!(
        "<title>Oak desk | Shop</title><h1 class=name>Oak desk</h1><p id=cost>$120.00</p><dl><dt>Weight<dd class=w>31 kg</dl>{}",
        each(3, |n| format!(
            "<div class=review><b>Reader {n}</b><p>Solid and easy to put together, {n} stars.</p></div>"
        ))
    ));
    let new = page(format!(
        "<title>Brass lamp | Shop</title><nav><a href=/>Home</a><a href=/l>Lamps</a></nav><main><span class=t>Brass lamp</span><em>€45.50</em>
        <ul><li><i>Height</i><u>40 cm</u><li><i>Weight</i><u>2 kg</u></ul><section class=reviews>{}</section></main>",
        each(4, |n| format!("<article><q>Gives a warm light on dark evenings, no. {n}.</q><cite>Buyer {n}</cite></article>"))
    ));
    let text = |key, selector| json!({"selector": selector, "data_key": key, "data_type": "text"});
    let reviews = json!({"selector": ".review", "data_key": "reviews", "data_type": "array", "child": [text("by", "b"), text("says", "p")]});
    let actions = file::read(
        &json!([text("name", ".name"), text("price", "#cost"), text("weight", ".w"), reviews]).to_string(),
    )
    .unwrap()
    .actions;
    assert_eq!(repair(&actions, &old, &old), []);
    let found = data(&repaired(actions, &old, &new), &new);
    assert_eq!(
        [&found["name"], &found["price"], &found["weight"], &found["reviews"][3]["by"]],
        ["Brass lamp", "€45.50", "2 kg", "Buyer 4"]
    );
}
