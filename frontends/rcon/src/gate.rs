//! Checks passwords, and locks out addresses that keep guessing.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Instant;

use subtle::ConstantTimeEq;

use crate::{Options, Packet};

const MAX_ADDRESSES: usize = 1_024;

pub(crate) struct Gate {
    password: Vec<u8>,
    failures: HashMap<IpAddr, Failures>,
}

struct Failures {
    count: u32,
    latest: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Admitted,
    Wrong,
    /// The password was not looked at.
    LockedOut,
}

impl Gate {
    pub fn new(password: &str) -> io::Result<Self> {
        if password.is_empty() || password.len() > Packet::MAX_BODY {
            let message = format!("RCON needs a password of 1 to {} bytes", Packet::MAX_BODY);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        Ok(Self { password: padded(password.as_bytes()), failures: HashMap::new() })
    }

    pub fn check(&mut self, peer: IpAddr, attempt: &[u8], options: &Options) -> Verdict {
        let network = network_of(peer);
        let recent = self.failures.get(&network).filter(|f| f.latest.elapsed() < options.lockout);
        let count = match recent {
            Some(recent) if recent.count >= options.max_failures => return Verdict::LockedOut,
            recent => recent.map_or(0, |recent| recent.count),
        };
        if padded(attempt).ct_eq(&self.password).into() {
            return Verdict::Admitted;
        }
        self.failures.insert(network, Failures { count: count + 1, latest: Instant::now() });
        if self.failures.len() > MAX_ADDRESSES
            && let Some((&oldest, _)) = self.failures.iter().min_by_key(|(_, f)| f.latest)
        {
            self.failures.remove(&oldest);
        }
        Verdict::Wrong
    }
}

/// Gives every password one size, so that the time of a comparison does not show its length.
fn padded(password: &[u8]) -> Vec<u8> {
    let mut padded = password.to_vec();
    padded.resize(Packet::MAX_BODY, 0);
    padded.extend(password.len().to_le_bytes());
    padded
}

/// One IPv6 host commonly has a whole /64.
pub(crate) fn network_of(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lockout_covers_one_network_and_no_other() {
        let (mut gate, options) = (Gate::new("right").unwrap(), Options::default());
        let mut check = |peer: &str, attempt: &str| {
            gate.check(peer.parse().unwrap(), attempt.as_bytes(), &options)
        };
        for host in 1..=5 {
            assert_eq!(check(&format!("2001:db8::{host}"), "wrong"), Verdict::Wrong);
        }
        assert_eq!(check("2001:db8::6", "right"), Verdict::LockedOut);
        assert_eq!(check("2001:db8:0:1::1", "right"), Verdict::Admitted);
    }

    #[test]
    fn the_record_of_failures_is_bounded() {
        let (mut gate, options) = (Gate::new("right").unwrap(), Options::default());
        for host in 0..MAX_ADDRESSES as u32 + 50 {
            gate.check(std::net::Ipv4Addr::from_bits(host).into(), b"wrong", &options);
        }
        assert_eq!(gate.failures.len(), MAX_ADDRESSES);
    }
}
