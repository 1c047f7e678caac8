//! The images, styles and fonts of a sample, fetched by the server so that the browser contacts no one else.

use encoding_rs::UTF_8;
use hmac::{KeyInit, Mac};
use infer::MatcherType;
use trowel_engine::frame::rewrite_stylesheet;
use trowel_fetch::RawPage;
use trowel_model::Role;
use url::Url;

use crate::error::not_found;
use crate::{Actor, Result, Service};

pub const ASSET_PATH: &str = "/preview/asset";

pub struct Asset {
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

impl Service {
    fn signer(&self, url: &str) -> hmac::Hmac<sha2::Sha256> {
        let mut key = hmac::digest::Key::<hmac::Hmac<sha2::Sha256>>::default();
        key.iter_mut().zip(self.asset_key.bytes()).for_each(|(slot, byte)| *slot = byte);
        hmac::Hmac::new(&key).chain_update(url)
    }

    /// Only addresses that a sample names are signed, so this is no open proxy.
    pub(super) fn asset_address(&self, url: &Url) -> String {
        let (address, fragment) = (&url[..url::Position::AfterQuery], &url[url::Position::AfterQuery..]);
        let signature = hex::encode(self.signer(address).finalize().into_bytes());
        let query = url::form_urlencoded::Serializer::new(String::new())
            .append_pair("url", address)
            .append_pair("signature", &signature)
            .finish();
        format!("{ASSET_PATH}?{query}{fragment}")
    }

    /// Nothing, if the asset cannot be had or is of another kind: the page is shown without it.
    pub async fn asset(&self, actor: &Actor, url: &str, signature: &str) -> Result<Option<Asset>> {
        actor.require(Role::Viewer)?;
        self.signer(url)
            .verify_slice(&hex::decode(signature).unwrap_or_default())
            .map_err(|_| not_found("this asset"))?;
        let Ok(RawPage { facts, body }) = self.fetcher.get(url).await else { return Ok(None) };
        let declared = facts.header("content-type").unwrap_or_default().to_ascii_lowercase();
        if let Some(address) =
            facts.url.filter(|_| declared.starts_with("text/css")).and_then(|url| Url::parse(&url).ok())
        {
            let service = self.clone();
            let css = self
                .compute(move || {
                    rewrite_stylesheet(&UTF_8.decode(&body).0, &address, &|url| service.asset_address(url))
                })
                .await?;
            return Ok(Some(Asset { content_type: "text/css; charset=utf-8", body: css.into() }));
        }
        let binary = infer::get(&body)
            .filter(|kind| matches!(kind.matcher_type(), MatcherType::Image | MatcherType::Font));
        let content_type = binary
            .map(|kind| kind.mime_type())
            .or(declared.starts_with("image/svg+xml").then_some("image/svg+xml"));
        Ok(content_type.map(|content_type| Asset { content_type, body }))
    }
}
