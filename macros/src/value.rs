//! `#[derive(ConsoleValue)]`: enum tables, flag sets and `FromStr` types.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, Error, Ident, Result};

use crate::attributes::{Options, checked_name, snake_case};

pub fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let options = Options::of(&input.attrs, &[&["flags", "from_str", "crate"]])?;
    let (ty, private) = (&input.ident, options.private());
    if !input.generics.params.is_empty() {
        let message =
            "a generic type cannot be registered; use `with = Parse`, or implement `ConsoleType`";
        return Err(Error::new_spanned(&input.generics, message));
    }
    let name = ty.to_string();
    let (marker, support) = match &input.data {
        _ if options.has("from_str") => (quote!(#private::Parsed<#ty>), quote!()),
        _ if options.has("flags") => (
            quote!(#private::FlagSet<#ty>),
            quote! {
                #private::word_cell!(
                    pub __Cell for #ty,
                    ::core::mem::size_of::<#ty>(),
                    |flags| flags.bits() as u64,
                    |word| #private::Some(#ty::from_bits_retain(word as _))
                );

                impl #private::FlagTable for #ty {
                    type Cell = __Cell;
                    const NAME: &'static str = #name;
                }
            },
        ),
        Data::Enum(data) => {
            let variants: Vec<_> =
                data.variants.iter().map(|variant| variant.ident.clone()).collect();
            (quote!(#private::Enum<#ty>), enum_table(input, data, (ty, &variants), &private)?)
        }
        _ => {
            let message = "say how this is written: `#[console(from_str)]`, or `#[console(flags)]` for bitflags; \
                           to reach its members by path, derive `Inspect` instead";
            return Err(Error::new(ty.span(), message));
        }
    };
    Ok(quote! {
        const _: () = {
            #support
            #private::console_value!(#ty => #marker);
            #private::console_type!(#marker);
        };
    })
}

/// A `Choice` for each variant, in order, and then one for each alias.
fn choices(
    input: &DeriveInput,
    data: &DataEnum,
    private: &TokenStream,
) -> Result<Vec<TokenStream>> {
    let (mut names, mut aliases) = (Vec::new(), Vec::new());
    for variant in &data.variants {
        if !variant.fields.is_empty() {
            let message = "an enum table has no fields; use `#[console(from_str)]`, or derive `Inspect` instead";
            return Err(Error::new_spanned(&variant.fields, message));
        }
        let options = Options::of(&variant.attrs, &[&["name", "alias"]])?;
        let ident = &variant.ident;
        names.push((checked_name(options.name.as_ref(), snake_case(ident))?, ident.span(), ident));
        aliases.extend(options.aliases.iter().map(|alias| (alias.value(), alias.span(), ident)));
    }
    let (ty, mut seen) = (&input.ident, std::collections::HashSet::new());
    let row = |(name, span, variant): (String, _, _)| match seen
        .insert(name.to_lowercase().replace(['_', '-'], ""))
    {
        true => Ok(quote!(#private::Choice { name: #name, value: #ty::#variant as i128 })),
        false => Err(Error::new(
            span,
            format!("`{name}` is already a choice, since case, `_` and `-` are ignored"),
        )),
    };
    names.into_iter().chain(aliases).map(row).collect()
}

/// Gives `ty` the name and the choices of `input`. It is that enum, or one with as many `variants`.
pub fn enum_table(
    input: &DeriveInput,
    data: &DataEnum,
    (ty, variants): (&Ident, &[Ident]),
    private: &TokenStream,
) -> Result<TokenStream> {
    let name = input.ident.to_string();
    let choices = choices(input, data, private)?;
    let rows: Vec<_> = (0..variants.len()).collect();
    let identifiers = data.variants.iter().map(|variant| variant.ident.unraw().to_string());
    let identifiers = identifiers.collect::<Vec<_>>().join(" ");
    Ok(quote! {
        #private::word_cell!(
            pub __Cell for #ty,
            2,
            |value| (match *value { #(#ty::#variants => #rows,)* }) as u64,
            |word| <#ty as #private::EnumTable>::from_row(word as usize)
        );

        impl #private::EnumTable for #ty {
            type Cell = __Cell;
            const NAME: &'static str = #name;
            const TABLE: &'static [#private::Choice] = &[#(#choices),*];
            const IDENTIFIERS: &'static str = #identifiers;

            #[inline]
            fn row(&self) -> usize {
                __Cell::pack_word(self) as usize
            }

            #[inline]
            fn from_row(row: usize) -> ::core::option::Option<Self> {
                match row {
                    #(#rows => #private::Some(#ty::#variants),)*
                    _ => #private::None,
                }
            }
        }
    })
}
