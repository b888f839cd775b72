//! Selects the connection that a full server closes to accept a new one.

use std::collections::BTreeMap;
use std::net::IpAddr;

use crate::gate::network_of;

/// Returns the oldest of the `candidates` in the network that has the most of them, so that a
/// connection flood from one network evicts only its own connections.
///
/// Each candidate is a peer address and a key that is lower for an older connection.
pub(crate) fn select_victim<K: Copy + Ord>(
    candidates: impl IntoIterator<Item = (IpAddr, K)>,
) -> Option<K> {
    let mut networks = BTreeMap::new();
    for (address, key) in candidates {
        let (count, oldest) = networks.entry(network_of(address)).or_insert((0_usize, key));
        (*count, *oldest) = (*count + 1, key.min(*oldest));
    }
    let victim = networks.into_values().min_by_key(|&(count, key)| (std::cmp::Reverse(count), key));
    victim.map(|(_, key)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn select_index(addresses: &[&str]) -> Option<usize> {
        select_victim(addresses.iter().map(|address| address.parse().unwrap()).zip(0..))
    }

    #[test]
    fn network_with_the_most_connections_loses_its_oldest() {
        assert_eq!(select_index(&["192.0.2.1", "2001:db8::2", "2001:db8::1"]), Some(1));
        assert_eq!(select_index(&["192.0.2.2", "192.0.2.1"]), Some(0));
        assert_eq!(select_index(&[]), None);
    }
}
