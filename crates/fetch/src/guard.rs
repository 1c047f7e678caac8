//! Decides which addresses Trowel may connect to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use ipnet::{IpNet, Ipv4Net, Ipv6Net};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

/// The demo shop's name. It stays the same when its listener's port changes.
pub const DEMO_HOST: &str = "shop.trowel.test";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("only http and https addresses can be opened, not “{0}”")]
    Scheme(String),
    #[error("{0} is a private address; to allow it, start Trowel with --allow-net {0}")]
    Private(IpAddr),
    #[error("the demo shop is only at http://{DEMO_HOST}/")]
    DemoElsewhere,
    #[error("the name {0} could not be resolved")]
    UnknownHost(String),
}

#[derive(Clone, Debug, Default)]
pub struct Guard {
    /// Private networks that the operator has opened.
    pub allowed: Vec<IpNet>,
    /// Where the demo shop listens.
    pub demo: Option<SocketAddr>,
}

impl Guard {
    /// Checks what can be told without a lookup. Names are checked as they are resolved.
    pub fn check_url(&self, url: &Url) -> Result<(), Refusal> {
        match (url.scheme(), url.host()) {
            // A port in the URL would replace the listener's, and reach anything on loopback.
            (scheme, Some(Host::Domain(DEMO_HOST))) if scheme != "http" || url.port().is_some() => {
                Err(Refusal::DemoElsewhere)
            }
            ("http" | "https", Some(Host::Ipv4(address))) => self.check_address(address.into()),
            ("http" | "https", Some(Host::Ipv6(address))) => self.check_address(address.into()),
            ("http" | "https", _) => Ok(()),
            (scheme, _) => Err(Refusal::Scheme(scheme.into())),
        }
    }

    pub fn check_address(&self, address: IpAddr) -> Result<(), Refusal> {
        let address = address.to_canonical();
        let is_allowed = is_public(address) || self.allowed.iter().any(|network| network.contains(&address));
        if is_allowed { Ok(()) } else { Err(Refusal::Private(address)) }
    }

    async fn addresses(self, name: &str) -> Result<Vec<SocketAddr>, Refusal> {
        if name == DEMO_HOST {
            return self.demo.map(|listener| vec![listener]).ok_or_else(|| Refusal::UnknownHost(name.into()));
        }
        let found =
            tokio::net::lookup_host((name, 0)).await.map_err(|_| Refusal::UnknownHost(name.into()))?;
        let (allowed, refused): (Vec<_>, Vec<_>) =
            found.partition(|address| self.check_address(address.ip()).is_ok());
        match refused.iter().min().filter(|_| allowed.is_empty()) {
            Some(address) => Err(Refusal::Private(address.ip())),
            None => Ok(allowed),
        }
    }
}

/// The client connects to the very addresses that were checked, so a name cannot change in between.
impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move { Ok(Box::new(guard.addresses(name.as_str()).await?.into_iter()) as Addrs) })
    }
}

const fn v4([a, b, c]: [u8; 3], prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, 0), prefix)
}

const fn v6([a, b]: [u16; 2], prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0), prefix)
}

/// The special-purpose ranges that the public internet does not route, with multicast.
const RESERVED_V4: [Ipv4Net; 14] = [
    v4([0, 0, 0], 8),
    v4([10, 0, 0], 8),
    v4([100, 64, 0], 10),
    v4([127, 0, 0], 8),
    v4([169, 254, 0], 16),
    v4([172, 16, 0], 12),
    v4([192, 0, 0], 24),
    v4([192, 0, 2], 24),
    v4([192, 88, 99], 24),
    v4([192, 168, 0], 16),
    v4([198, 18, 0], 15),
    v4([198, 51, 100], 24),
    v4([203, 0, 113], 24),
    v4([224, 0, 0], 3),
];
const GLOBAL_V6: Ipv6Net = v6([0x2000, 0], 3);
/// Protocol assignments with Teredo, documentation, and 6to4.
const RESERVED_V6: [Ipv6Net; 4] =
    [v6([0x2001, 0], 23), v6([0x2001, 0xdb8], 32), v6([0x3fff, 0], 20), v6([0x2002, 0], 16)];
/// NAT64 reaches the IPv4 address in the last 32 bits.
const NAT64: Ipv6Net = v6([0x64, 0xff9b], 96);

fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => !RESERVED_V4.iter().any(|network| network.contains(&address)),
        IpAddr::V6(address) if NAT64.contains(&address) => {
            is_public(Ipv4Addr::from_bits(address.to_bits() as u32).into())
        }
        IpAddr::V6(address) => {
            GLOBAL_V6.contains(&address) && !RESERVED_V6.iter().any(|network| network.contains(&address))
        }
    }
}
