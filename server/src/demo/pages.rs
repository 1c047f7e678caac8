//! The demo shop's HTML. All its text is in the catalogue, and needs no escaping.

use serde_json::json;

use super::catalogue::{PRODUCTS, Product};

const PER_PAGE: usize = 8;

fn page(title: &str, head: &str, main: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><title>{title} · The Potting Shed</title><link rel="stylesheet" href="/shop.css">{head}</head>
<body>
<header><a href="/">The Potting Shed</a><span>Trowel's demo shop</span></header>
<main>{main}</main>
</body>
</html>"#
    )
}

fn offer(product: &Product) -> String {
    let tags: String = product.tags.iter().map(|tag| format!("<li>{tag}</li>")).collect();
    let stock = match product.stock {
        0 => r#"<span class="sold-out">Sold out</span>"#.into(),
        count => format!(r#"<span class="in-stock">{count} in stock</span>"#),
    };
    format!(
        r#"<p class="offer"><span class="price">{}</span> {stock}</p><ul class="tags">{tags}</ul>"#,
        product.price()
    )
}

pub fn listing(number: usize) -> Option<String> {
    let card = |product: &Product| {
        let (name, slug, offer) = (product.name, product.slug(), offer(product));
        format!(
            "<article class=\"product\"><img src=\"/images/{slug}.svg\" alt=\"\"><h2><a href=\"/product/{slug}\">{name}</a></h2>{offer}</article>\n"
        )
    };
    let cards: String = PRODUCTS.chunks(PER_PAGE).nth(number.checked_sub(1)?)?.iter().map(card).collect();
    let (total, pages) = (PRODUCTS.len(), PRODUCTS.len().div_ceil(PER_PAGE));
    let previous = if number > 1 {
        format!(r#"<a rel="prev" href="/page/{}">Previous</a>"#, number - 1)
    } else {
        String::new()
    };
    let next = if number < pages {
        format!(r#"<a rel="next" href="/page/{}">Next</a>"#, number + 1)
    } else {
        String::new()
    };
    let main = format!(
        r#"<h1>All products</h1><p class="results"><strong>{total}</strong> products</p>
<section class="products">{cards}</section>
<nav class="pages">{previous}<span>Page {number} of {pages}</span>{next}</nav>"#
    );
    Some(page("All products", "", &main))
}

pub fn detail(product: &Product) -> String {
    let (name, slug, offer) = (product.name, product.slug(), offer(product));
    let sku = format!("PS-{:04}", product.cents % 9973);
    let data = json!({
        "@context": "https://schema.org", "@type": "Product", "name": name, "sku": sku,
        "offers": {"@type": "Offer", "price": f64::from(product.cents) / 100.0, "priceCurrency": "USD"},
    });
    let main = format!(
        r#"<article class="detail"><img src="/images/{slug}.svg" alt=""><div><h1>{name}</h1>{offer}
<table class="facts"><tr><th>SKU</th><td>{sku}</td></tr><tr><th>Delivery</th><td>2 days</td></tr></table></div></article>"#
    );
    page(name, &format!(r#"<script type="application/ld+json">{data}</script>"#), &main)
}
