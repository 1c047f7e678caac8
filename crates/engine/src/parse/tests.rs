//! Holds the scanner to html5ever's own tokenizer: both must give the same tree.

use std::path::PathBuf;

use html5ever::interface::TreeSink;
use html5ever::tokenizer::{BufferQueue, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use html5ever::{TokenizerResult, tree_builder::TreeBuilder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trowel_model::PageFacts;

use super::parse_html;
use super::sink::{Handle, Sink, tree_builder};
use crate::Page;
use crate::document::{Document, Edge, ROOT};

/// A parse error between `<pre>` and its line break would make the tree builder keep the break.
struct WithoutErrors(TreeBuilder<Handle, Sink>);

impl TokenSink for WithoutErrors {
    type Handle = Handle;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Handle> {
        if matches!(token, Token::ParseError(_)) {
            TokenSinkResult::Continue
        } else {
            self.0.process_token(token, line)
        }
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.0.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

fn reference(text: &str) -> Document {
    let options = TokenizerOpts { discard_bom: false, ..TokenizerOpts::default() };
    let (tokenizer, input) =
        (Tokenizer::new(WithoutErrors(tree_builder(0)), options), BufferQueue::default());
    input.push_back(text.into());
    while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    tokenizer.end();
    tokenizer.sink.0.sink.finish().finish(false).unwrap()
}

fn outline(document: &Document) -> Vec<String> {
    let line = |edge| match edge {
        Edge::Open(node) if document.is_element(node) => {
            format!(
                "{:?} {} {:?}",
                document.kind(node),
                document.name(node),
                document.attributes(node).collect::<Vec<_>>()
            )
        }
        Edge::Open(node) => {
            format!("{:?} {} {:?}", document.kind(node), document.name(node), document.text(node))
        }
        Edge::Close(_) => "end".into(),
    };
    document.edges(ROOT).map(line).chain([format!("quirks: {}", document.is_quirky)]).collect()
}

#[track_caller]
fn check(text: &str) {
    let (ours, theirs) = (outline(&parse_html(text).unwrap()), outline(&reference(text)));
    let difference = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs);
    assert!(ours == theirs, "{difference:?} in {:?}", &text[..text.floor_char_boundary(400)]);
}

const PIECES: &str = "<|</|>|/>|/|=|\"|'| |\n|\r|\r\n|\0|\u{c}|é|x|X|-|--|!|?|]]>|<!|<!--|-->|--!>|<![CDATA[|<!DOCTYPE html>|<!doctype| PUBLIC '|\
    &|&amp;|&amp|&not|&notin;|&#|&#x|10|41;|150|&#0;|&#xD800;|&#x110000;|;| a=| a| A=1| type=hidden| color=red| viewbox=1| xlink:href=u|\
     encoding=text/html|<a|<a href=u>|</a>|<b|<b class=c>|</b>|<i>|<font|<nobr>|<p|<p id=p>|</p>|<div id=d>|</div>|<li>|<br|</br|<image|<input|\
    <table|<table id=t>|<tr id=r>|<td id=c>|</table>|<caption>|<col|<select|<option>|<form id=f>|</form>|<html|<head id=h>|<body|</body>|<frameset|\
    <meta|<script|<script>|</script|</script>|<SCRIPT |<style>|</style>|<title>|</title|<textarea>|</textarea>|<pre>|<xmp>|<iframe>|<noscript>|\
    <plaintext>|<template id=t>|</template>|<svg|<svg>|</svg>|<foreignObject>|<math>|<mi>|<annotation-xml|<x-y";

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_soup_of_markup_gives_the_same_tree(pieces in proptest::collection::vec(proptest::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..24)) {
        check(&pieces.concat());
    }
}

fn shared_files(folder: &str) -> Vec<Vec<u8>> {
    let folder =
        PathBuf::from(std::env::var("TROWEL_SHARED").expect("TROWEL_SHARED names no folder")).join(folder);
    folder.read_dir().unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect()
}

#[test]
#[ignore = "needs html5lib's tests; .ci/run runs it where they are"]
fn third_party_html5lib_inputs_give_the_same_tree() {
    let files = shared_files("html5lib/tree-construction");
    let files: Vec<_> = files.iter().map(|file| String::from_utf8_lossy(file)).collect();
    let inputs = files
        .iter()
        .flat_map(|file| file.split("#data\n").skip(1))
        .map(|case| case.split("\n#errors").next().unwrap());
    assert!(inputs.inspect(|input| check(input)).count() > 1000);
}

#[test]
#[ignore = "needs the corpus; .ci/run runs it where that is"]
fn third_party_pages_give_the_same_tree() {
    let decoded = |bytes: &Vec<u8>| {
        Page::parse(bytes, PageFacts::default()).unwrap().encoding.decode(bytes).0.into_owned()
    };
    assert!(shared_files("corpus/pages").iter().map(decoded).inspect(|page| check(page)).count() > 0);
}
