use trowel_fetch::{PageStore, RawPage};
use trowel_model::PageFacts;

#[tokio::test]
async fn a_page_comes_back_byte_for_byte_or_says_that_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let store = PageStore::new(folder.path().into());
    let page = RawPage {
        facts: PageFacts::of_file("a.json", Some("https://a.example/\n".into())),
        body: (0..=255).collect(),
    };
    store.put("samples/one", page.clone()).await.unwrap();
    assert_eq!(store.get("samples/one").await.unwrap(), page);

    let file = folder.path().join("samples/one.zst");
    let mut bytes = std::fs::read(&file).unwrap();
    let late = bytes.len() - 20;
    bytes[late] ^= 1;
    std::fs::write(&file, bytes).unwrap();
    assert!(
        store
            .get("samples/one")
            .await
            .unwrap_err()
            .to_string()
            .starts_with("the saved page samples/one could not be read")
    );
}
