//! `#[console_command]`: a function's signature becomes a constant description and one closure.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, FnArg, GenericArgument, ItemFn, Pat, PathArguments, Result, Type, parse_quote};

use crate::attributes::{Options, checked_name, help};
use crate::rules::expand_completer;

/// `item = NAME` is for the built-in commands: they are listed by hand, since wasm can lose registrations.
const OPTIONS: [&str; 10] =
    ["name", "alias", "example", "when", "cheat", "hidden", "dev", "crate", "item", "renamed_from"];

/// `function` without the `#[console(…)]` attributes of its parameters, which only this macro knows.
pub fn strip_attributes(mut function: ItemFn) -> ItemFn {
    for input in &mut function.sig.inputs {
        if let FnArg::Typed(input) = input {
            input.attrs.retain(|attribute| !attribute.path().is_ident("console"));
        }
    }
    function
}

pub fn expand(options: TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let options = Options::from_tokens(options, &OPTIONS)?;
    let (private, signature) = (options.private(), &function.sig);
    if let Some(asyncness) = &signature.asyncness {
        return Err(Error::new(
            asyncness.span,
            "a command runs within the frame, so it cannot be `async`",
        ));
    }
    if let Some(param) = signature.generics.type_params().next() {
        return Err(Error::new(param.span(), "a command cannot be generic"));
    }

    let (mut params, mut parse, mut roots, mut borrow, mut arguments) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut call_parameter = None;
    for (index, input) in signature.inputs.iter().enumerate() {
        let FnArg::Typed(input) = input else {
            return Err(Error::new_spanned(
                input,
                "a command is a free function; take `&mut YourRoot` in place of `self`",
            ));
        };
        let (local, span) = (format_ident!("__argument_{index}"), input.ty.span());
        let own_options = Options::of(&input.attrs, &[&["complete"]])?;
        let param_count = params.len();
        match &*input.ty {
            Type::Reference(reference) if is_named(&reference.elem, "Call") => {
                call_parameter = Some(span);
                arguments.push(quote!(__call));
            }
            Type::Reference(reference) if !is_named(&reference.elem, "str") => {
                let root = &reference.elem;
                let constructor =
                    if reference.mutability.is_some() { quote!(of) } else { quote!(shared) };
                roots.push(quote_spanned!(span=> #private::RootType::#constructor::<#root>()));
                borrow.push(quote_spanned!(span=> let #local = __roots.take::<#root>()?;));
                arguments.push(quote!(#local));
            }
            ty => {
                let Pat::Ident(pattern) = &*input.pat else {
                    return Err(Error::new_spanned(
                        &input.pat,
                        "give this parameter a plain name, for the usage line",
                    ));
                };
                let name = pattern.ident.unraw().to_string().trim_start_matches('_').to_owned();
                let (optional, inner) =
                    inside_option(ty).map_or((false, ty), |inner| (true, inner));
                let borrowed = matches!(inner, Type::Reference(_));
                let inner: Type =
                    if borrowed { parse_quote!(::std::string::String) } else { inner.clone() };
                let take = if optional { quote!(read_optional) } else { quote!(read_required) };
                let mut param =
                    quote_spanned!(span=> #private::create_param::<#inner>(#name, #optional));
                if let Some(function) = &own_options.complete {
                    let completer = expand_completer(function, &private);
                    param.extend(quote!(.with_completer(#completer)));
                }
                params.push(param);
                parse.push(
                    quote_spanned!(span=> let #local = #private::#take::<#inner>(__arguments, __call)?;),
                );
                arguments.push(match (borrowed, optional) {
                    (true, true) => quote!(#local.as_deref()),
                    (true, false) => quote!(&#local),
                    (false, _) => quote!(#local),
                });
            }
        }
        if let Some(key) = own_options.find("complete").filter(|_| params.len() == param_count) {
            return Err(Error::new(key.span(), "`complete` is for a parameter that takes text"));
        }
    }
    let mut old_names = Vec::new();
    for (name, convert) in &options.renames {
        if let Some(convert) = convert {
            return Err(Error::new_spanned(convert, "`convert` is for variables and members"));
        }
        old_names.push(checked_name(Some(name), String::new())?);
    }
    if let Some(span) = call_parameter.filter(|_| !roots.is_empty()) {
        return Err(Error::new(
            span,
            "`Call` already borrows the state; get a root with `call.root::<T>()`",
        ));
    }

    let ident = &signature.ident;
    let name = options.name.as_ref().map_or_else(|| ident.unraw().to_string(), syn::LitStr::value);
    let (help, flags) = (help(&function.attrs), crate::rules::flags(&options, &private));
    let example = options.example.as_ref().map(syn::LitStr::value).unwrap_or_default();
    let (aliases, preconditions) = (&options.aliases, &options.when);
    let lend =
        (!roots.is_empty()).then(|| quote!(let mut __roots = #private::borrow_roots(__call);));
    let reply = quote_spanned!(signature.output.span()=> #private::Reply::deliver(__reply, __call));
    let definition = quote! {
        #private::Definition {
            name: #name,
            aliases: &[#(#aliases),*],
            old_names: &[#(#old_names),*],
            help: #help,
            example: #example,
            flags: #flags,
            params: &[#(#params),*],
            roots: &[#(#roots),*],
            location: ::core::panic::Location::caller(),
            run: |__call, __arguments| {
                #(#parse)*
                #private::finish_arguments(__arguments, __call)?;
                #(#private::check_precondition(__call, #preconditions)?;)*
                let __reply = {
                    #lend
                    #(#borrow)*
                    #ident(#(#arguments),*)
                };
                #reply
            },
        }
    };
    if let Some(item) = &options.item {
        return Ok(quote!(pub(crate) static #item: #private::Definition = #definition;));
    }
    let registration = quote! {
        const _: () = {
            static __COMMAND: #private::Definition = #definition;
            #private::register!(#private::Registration::Other(&__COMMAND));
        };
    };
    let unused = quote!(const _: () = { let _ = #ident; };);
    Ok(if options.has("dev") {
        quote!(#private::if_shipping! { { #unused } { #registration } })
    } else {
        registration
    })
}

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    if let Type::Path(path) = ty { path.path.segments.last() } else { None }
}

fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

fn inside_option(ty: &Type) -> Option<&Type> {
    match &last_segment(ty).filter(|segment| segment.ident == "Option")?.arguments {
        PathArguments::AngleBracketed(arguments) => match arguments.args.first()? {
            GenericArgument::Type(inner) => Some(inner),
            _ => None,
        },
        _ => None,
    }
}
