//! `#[derive(Inspect)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DataEnum, DeriveInput, Error, Result, parse_quote};

use crate::attributes::{FLAGS, Options, checked_name, snake_case};
use crate::defaults::expand_default;
use crate::members::{Members, expand_callback};
use crate::rules::rules;

/// The statics that an implementation refers to, and the bodies of its functions.
#[derive(Default)]
struct Bodies {
    statics: TokenStream,
    walk: TokenStream,
    walk_mut: TokenStream,
    identity: TokenStream,
    build: TokenStream,
    secret_names: Vec<String>,
    has_dev_member: bool,
}

pub fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let own_options =
        ["crate", "property", "range", "on_change", "step", "logarithmic", "complete"];
    let options = Options::of(&input.attrs, &[&own_options, &FLAGS])?;
    let (implementation, has_dev_member) = expand_implementation(input, &options, false)?;
    if !has_dev_member && !options.has("dev") {
        return Ok(implementation);
    }
    let (private, (shipping, _)) =
        (options.private(), expand_implementation(input, &options, true)?);
    Ok(quote!(#private::if_shipping! { { #shipping } { #implementation } }))
}

/// Also returns whether any member is `dev`.
fn expand_implementation(
    input: &DeriveInput,
    options: &Options,
    is_shipping: bool,
) -> Result<(TokenStream, bool)> {
    let private = options.private();
    let bodies = match (&input.data, options.find("property")) {
        (Data::Struct(data), _) => {
            for_struct(input, Members::of(&data.fields, options, (false, is_shipping))?, options)?
        }
        (_, Some(key)) => return Err(Error::new(key.span(), "only a struct can have a property")),
        (Data::Enum(data), _) if is_table(data) => for_table(input, data, &private)?,
        (Data::Enum(data), _) => for_enum(input, data, options, is_shipping)?,
        (Data::Union(data), _) => {
            return Err(Error::new(data.union_token.span, "the console cannot look into a union"));
        }
    };
    let Bodies { statics, walk, walk_mut, identity, build, secret_names, has_dev_member } = bodies;
    let (rules, notify) = (rules(options, &private)?, expand_callback(options, quote!(self)));
    let cover = rules.as_ref().map(|rules| quote!(__walk.constrain(const { &#rules });));
    let covered =
        rules.map(|rules| quote!(let __builder = &__builder.constrain(const { &#rules });));
    let ty = &input.ident;
    let boxed =
        input.generics.params.is_empty().then(|| quote!(Other(&#private::BoxBuilder::of::<#ty>())));
    let secrets = (!secret_names.is_empty()).then(|| quote!(SecretNames(&[#(#secret_names),*])));
    let registrations = boxed.into_iter().chain(secrets);
    let header = header(input, &private);
    let implementation = quote! {
        #[allow(unused, clippy::all, clippy::pedantic)]
        const _: () = {
            use #private::select::{
                CheckInspect as _, CheckLeaf as _,
                PickAdapter as _, PickCover as _, PickDefault as _, PickInspect as _, PickLeaf as _,
                PickNoDefault as _, PickOpaque as _, PickType as _,
            };
            #statics
            #(#private::register!(#private::Registration::#registrations);)*

            #header {
                #[inline]
                fn walk(&self, __walk: &mut #private::Walk<'_, '_>) -> #private::Result<()> {
                    #cover #notify #walk
                }

                #[inline]
                fn walk_mut(&mut self, __walk: &mut #private::Walk<'_, '_>) -> #private::Result<()> {
                    #cover #walk_mut
                }

                #[inline]
                fn identity(&self) -> ::core::option::Option<u64> {
                    #identity
                }

                #[inline]
                fn build(__data: &#private::Data, __builder: &#private::Builder) -> #private::Result<Self> {
                    #covered #build
                }
            }
        };
    };
    Ok((implementation, has_dev_member))
}

/// An implementation that does nothing, so that one mistake gives one error.
pub fn stub(input: &DeriveInput, error: Error) -> TokenStream {
    let private = Options::default().private();
    let (header, error) = (header(input, &private), error.into_compile_error());
    quote!(#header { fn walk(&self, _: &mut #private::Walk<'_, '_>) -> #private::Result<()> { #error } })
}

fn header(input: &DeriveInput, private: &TokenStream) -> TokenStream {
    let (ty, mut generics) = (&input.ident, input.generics.clone());
    generics.type_params_mut().for_each(|param| {
        param.bounds.extend::<[syn::TypeParamBound; 2]>([
            parse_quote!(#private::Inspect),
            parse_quote!('static),
        ])
    });
    generics.lifetimes_mut().for_each(|param| param.bounds.push(parse_quote!('static)));
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote!(impl #parameters #private::Inspect for #ty #arguments #bounds)
}

fn for_struct(input: &DeriveInput, members: Members, options: &Options) -> Result<Bodies> {
    let (private, name) = (options.private(), format_ident!("__RECORD"));
    let record = members.record(&input.ident.to_string(), None);
    let (source, default) =
        (members.expand_source(&name), expand_default(input, &members.list_fields())?);
    Ok(Bodies {
        statics: quote! {
            static #name: #private::Record = #record;
            #private::register!(#private::Registration::Other(&#source));
            #private::register_source_anchor!();
            #default
        },
        has_dev_member: members.has_dev_member(),
        walk: members.walk(&name, false)?,
        walk_mut: members.walk(&name, true)?,
        identity: members.identity()?,
        build: members.build(&name, quote!(Self))?,
        secret_names: members.secret_names(options.has("secret")).map(String::from).collect(),
    })
}

fn is_table(data: &DataEnum) -> bool {
    !data.variants.is_empty() && data.variants.iter().all(|variant| variant.fields.is_empty())
}

/// An enum without fields is a single value. A console type's value must be `Clone`, which the enum
/// need not be, so a twin that is stands in for it.
fn for_table(input: &DeriveInput, data: &DataEnum, private: &TokenStream) -> Result<Bodies> {
    let (ty, twin) = (&input.ident, format_ident!("__Twin"));
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let twins: Vec<_> = (0..variants.len()).map(|row| format_ident!("V{row}")).collect();
    let table = crate::value::enum_table(input, data, (&twin, &twins), private)?;
    let marker = quote!(#private::Enum<#twin>);
    let read = quote!(let mut __value = match *self { #(#ty::#variants => #twin::#twins,)* };);
    Ok(Bodies {
        statics: quote! {
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            enum #twin { #(#twins),* }

            #table

            fn __variant(value: #twin) -> #ty {
                match value { #(#twin::#twins => #ty::#variants,)* }
            }
        },
        walk: quote!(#read __walk.leaf::<#marker>(&__value)),
        walk_mut: quote!(#read __walk.leaf_mut::<#marker>(&mut __value).map(|()| *self = __variant(__value))),
        identity: quote!(#private::None),
        build: quote!(__builder.leaf::<#marker>(__data).map(__variant)),
        ..Bodies::default()
    })
}

fn for_enum(
    input: &DeriveInput,
    data: &DataEnum,
    options: &Options,
    is_shipping: bool,
) -> Result<Bodies> {
    let (private, mut arms, mut records) = (options.private(), Bodies::default(), Vec::new());
    for (index, variant) in data.variants.iter().enumerate() {
        let own = Options::of(&variant.attrs, &[&["name"]])?;
        let (ident, name) = (&variant.ident, format_ident!("__RECORD_{index}"));
        let members = Members::of(&variant.fields, options, (true, is_shipping))?;
        arms.has_dev_member |= members.has_dev_member();
        let record = members.record(
            &input.ident.to_string(),
            Some(&checked_name(own.name.as_ref(), snake_case(ident))?),
        );
        let pattern = members.pattern();
        let arm = |body: TokenStream| quote!(Self::#ident #pattern => #body,);
        let build = members.build(&name, quote!(Self::#ident))?;
        arms.statics.extend(quote!(static #name: #private::Record = #record;));
        arms.walk.extend(arm(members.walk(&name, false)?));
        arms.walk_mut.extend(arm(members.walk(&name, true)?));
        arms.identity.extend(arm(members.identity()?));
        arms.build.extend(quote!((#index, __data) => #build,));
        arms.secret_names.extend(members.secret_names(options.has("secret")).map(String::from));
        records.push(name);
    }
    let Bodies { walk, walk_mut, identity, build, .. } = &arms;
    Ok(Bodies {
        walk: quote!(match self { #walk _ => #private::Ok(()) }),
        walk_mut: quote! {
            if __walk.pending_edit().is_some() {
                return #private::replace_variant(self, __walk);
            }
            match self { #walk_mut _ => #private::Ok(()) }
        },
        identity: quote!(match self { #identity _ => #private::None }),
        build: quote! {
            match #private::variant_of(&[#(&#records),*], __data)? {
                #build
                _ => ::core::result::Result::Err(#private::cannot_build::<Self>()),
            }
        },
        ..arms
    })
}
