use std::net::{Ipv4Addr, SocketAddr};

use clap::Args;
use tokio::net::TcpListener;
use trowel_service::Actor;
use url::Url;

use super::{CliError, Common, Outcome};
use crate::web;

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on
    #[arg(long, env = "TROWEL_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The address that users open, if it has a host name: https://trowel.example.com
    #[arg(long, env = "TROWEL_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<Url>,
}

fn public_url(text: &str) -> Result<Url, &'static str> {
    let is_origin = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/";
    Url::parse(text)
        .ok()
        .filter(is_origin)
        .ok_or("expected an address with no path, such as https://trowel.example.com")
}

impl Serve {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        if !web::HAS_APP {
            let advice = "run `rustup target add wasm32-unknown-unknown` and build again, or use `./dev run`";
            return Err(CliError::Call(format!(
                "this build has no web app, because the wasm target was missing: {advice}"
            )));
        }
        tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
        let cannot_listen =
            || CliError::io(format!("Trowel cannot listen on {} (see --listen)", self.listen));
        let listener = TcpListener::bind(&self.listen).await.map_err(cannot_listen())?;
        let mut address = listener.local_addr().map_err(cannot_listen())?;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let service = common.open().await?;
        let origin = self.public_url.as_ref().map_or_else(|| format!("http://{address}/"), Url::to_string);
        let setup_token = service.issue_setup_token(&Actor::Operator).await?;
        let router = web::router(service.clone(), self.public_url.as_ref());
        eprintln!("Trowel is at {origin}");
        if let Some(token) = setup_token {
            eprintln!(
                "To create the admin, open this link. It works once:\n\n    {origin}setup?token={token}\n"
            );
        }
        let server = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>());
        server.with_graceful_shutdown(asked_to_stop()).await.map_err(CliError::io("the server stopped"))?;
        service.close().await;
        Ok(Outcome::Success)
    }
}

async fn asked_to_stop() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        };
    }
    let _stops_either_way = tokio::signal::ctrl_c().await;
}
