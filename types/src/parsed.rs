//! Types that bring their own `FromStr` and `Display`.

use std::fmt::{Display, Write};
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::str::FromStr;

use convar_core::internal::Cell;
use convar_core::{ConsoleType, Error, FieldData, Heap, Result, Words};

use crate::TypeFor;
use crate::cells::{StoredCell, stored};

/// `#[console(with = Parse)]`: any type with `FromStr` and `Display`.
pub struct Parse;

impl<T> TypeFor<T> for Parse
where
    T: FromStr<Err: Display> + Display + Clone + Send + Sync + 'static,
{
    type Type = Parsed<T>;
}

/// The console type that [`Parse`] gives a `T`. A refusal carries `FromStr`'s own message.
pub struct Parsed<T, C = Heap<T>>(PhantomData<(T, C)>);

impl<T, C: Cell<T>> ConsoleType for Parsed<T, C>
where
    T: FromStr<Err: Display> + Display + Clone + Send + Sync + 'static,
{
    type Value = T;
    type Cell = C;
    const NAME: &'static str = "parsed value";

    fn full_name() -> String {
        convar_core::internal::walk::shorten_type_name(std::any::type_name::<T>())
    }

    fn get(value: &T, _: &FieldData, out: &mut String) {
        let _ = write!(out, "{value}");
    }

    fn set(words: Words, _: &FieldData) -> Result<T> {
        words.trimmed().parse().map_err(Error::invalid)
    }
}

stored!(Ipv4Addr as u32, |ip| ip.to_bits(), |bits| Some(Ipv4Addr::from_bits(bits)));
stored!(Ipv6Addr as u128, |ip| ip.to_bits(), |bits| Some(Ipv6Addr::from_bits(bits)));
stored!(
    IpAddr as (u128, bool),
    |ip| match ip {
        IpAddr::V4(ip) => (ip.to_bits().into(), false),
        IpAddr::V6(ip) => (ip.to_bits(), true),
    },
    |(bits, v6)| Some(if v6 {
        Ipv6Addr::from_bits(bits).into()
    } else {
        Ipv4Addr::from_bits(bits as u32).into()
    })
);

crate::console_value!(
    Ipv4Addr => Parsed<Ipv4Addr, StoredCell<Ipv4Addr>>,
    Ipv6Addr => Parsed<Ipv6Addr, StoredCell<Ipv6Addr>>,
    IpAddr => Parsed<IpAddr, StoredCell<IpAddr>>,
    SocketAddr => Parsed<SocketAddr>,
    SocketAddrV4 => Parsed<SocketAddrV4>,
    SocketAddrV6 => Parsed<SocketAddrV6>,
);
