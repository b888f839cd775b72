//! The members of one struct or variant, and the code that walks and builds them.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Fields, Ident, Result, Type};

use crate::attributes::{FLAGS, METADATA, Options, VALUE_RULES, checked_name, help};
use crate::rules::rules;

const MEMBER_OPTIONS: [&str; 9] =
    ["name", "skip", "flatten", "id", "get", "set", "bit", "default", "on_change"];

/// What the console sees as one member.
struct Member {
    name: String,
    help: String,
    ty: Type,
    options: Options,
    /// The Rust field, which a property lacks.
    field: Option<syn::Member>,
    /// False for a `bit(…)`, which is a second view of its field.
    owns_field: bool,
}

pub struct Members {
    /// Those that have a name come first, in the record's order; then the flattened ones.
    visible: Vec<Member>,
    skipped: Vec<Member>,
    /// In a variant the fields are bound by a pattern; in a struct they are reached through `self`.
    in_variant: bool,
    private: TokenStream,
}

impl Members {
    /// With `is_shipping`, the `dev` members are skipped.
    pub fn of(
        fields: &Fields,
        container: &Options,
        (in_variant, is_shipping): (bool, bool),
    ) -> Result<Self> {
        let mut all = Vec::new();
        for (field, access) in fields.iter().zip(fields.members()) {
            let options =
                Options::of(&field.attrs, &[&MEMBER_OPTIONS, &VALUE_RULES, &FLAGS, &METADATA])?;
            if let Some(key) = options.find("get").or(options.find("set")).filter(|_| in_variant) {
                return Err(Error::new(
                    key.span(),
                    "only a struct's members can have `get` and `set`",
                ));
            }
            if let Some(key) = options.find("default").filter(|_| in_variant) {
                return Err(Error::new(key.span(), "only a struct's members can have a `default`"));
            }
            if let Some(key) = options.find("default").filter(|_| options.has("flatten")) {
                let message =
                    "put each `default` on a member of the flattened struct, where `bake` finds it";
                return Err(Error::new(key.span(), message));
            }
            if let (Some(key), true) =
                (options.find("bit"), options.range.is_some() || options.field_data.is_some())
            {
                return Err(Error::new(
                    key.span(),
                    "a `bit` would get round this member's other rules; use `validate`",
                ));
            }
            let own_name = field.ident.as_ref().map_or_else(
                || access.to_token_stream().to_string(),
                |ident| ident.unraw().to_string(),
            );
            let member = |name, help, options, owns_field| Member {
                name,
                help,
                ty: field.ty.clone(),
                options,
                field: Some(access.clone()),
                owns_field,
            };
            all.push(member(
                checked_name(options.name.as_ref(), own_name)?,
                help(&field.attrs),
                options.clone(),
                true,
            ));
            for (name, mask) in &options.bits {
                let mut view = Options {
                    field_data: Some((format_ident!("mask"), mask.clone())),
                    with: None,
                    label: None,
                    renames: Vec::new(),
                    ..options.clone()
                };
                view.given.retain(|given| given != "skip" && given != "id" && given != "flatten");
                all.push(member(name.unraw().to_string(), String::new(), view, false));
            }
        }
        for (name, ty, options) in container.properties.iter().cloned() {
            let help = options.help.as_ref().map(syn::LitStr::value).unwrap_or_default();
            all.push(Member {
                name: name.unraw().to_string(),
                help,
                ty,
                options,
                field: None,
                owns_field: false,
            });
        }
        let is_skipped = |Member { options, .. }: &Member| {
            options.has("skip") || is_shipping && (options.has("dev") || container.has("dev"))
        };
        let (skipped, mut visible): (Vec<_>, Vec<_>) = all.into_iter().partition(is_skipped);
        visible.sort_by_key(|member| member.options.has("flatten"));
        Ok(Self { visible, skipped, in_variant, private: container.private() })
    }

    /// The one member of a struct such as `Hp(i32)`, which stands for the struct itself.
    fn newtype(&self) -> Option<&Member> {
        match (&self.visible[..], &self.skipped[..]) {
            ([only], []) if !self.in_variant && only.name == "0" => Some(only),
            _ => None,
        }
    }

    fn named(&self) -> impl Iterator<Item = &Member> {
        self.visible.iter().filter(|member| !member.options.has("flatten"))
    }

    fn fields(&self) -> impl Iterator<Item = (&Member, &syn::Member)> {
        let owners = self.visible.iter().chain(&self.skipped).filter(|member| member.owns_field);
        owners.filter_map(|member| Some((member, member.field.as_ref()?)))
    }

    pub fn has_dev_member(&self) -> bool {
        self.visible.iter().any(|member| member.options.has("dev"))
    }

    /// Each Rust field, with its type and options.
    pub fn list_fields(&self) -> Vec<(&syn::Member, &Type, &Options)> {
        self.fields().map(|(member, field)| (field, &member.ty, &member.options)).collect()
    }

    /// The `RecordSource` of `record`.
    pub fn expand_source(&self, record: &Ident) -> TokenStream {
        let (private, mut locations, mut renamed_fields) = (&self.private, Vec::new(), Vec::new());
        for (index, Member { field, ty, options, owns_field, .. }) in self.named().enumerate() {
            let (span, identifier) = match field {
                Some(syn::Member::Named(ident)) => (ident.span(), ident.unraw().to_string()),
                _ => (ty.span(), field.to_token_stream().to_string()),
            };
            locations.push(quote_spanned!(span=> ::core::panic::Location::caller()));
            renamed_fields.extend(
                (*owns_field && options.name.is_some()).then(|| quote!((#index, #identifier))),
            );
        }
        quote!(#private::RecordSource { record: &#record, locations: &[#(#locations),*], renamed_fields: &[#(#renamed_fields),*] })
    }

    pub fn secret_names(&self, all: bool) -> impl Iterator<Item = &str> {
        self.visible
            .iter()
            .filter(move |member| all || member.options.has("secret"))
            .map(|member| member.name.as_str())
            .filter(|name| !name.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// `{ a: __a, 0: __0 }`, which binds a variant's fields.
    pub fn pattern(&self) -> TokenStream {
        let (fields, bindings): (Vec<_>, Vec<_>) =
            self.fields().map(|(_, field)| (field, binding(field))).unzip();
        quote!({ #(#fields: #bindings),* })
    }

    pub fn record(&self, name: &str, variant: Option<&str>) -> TokenStream {
        let private = &self.private;
        let variant = variant
            .map_or_else(|| quote!(#private::None), |variant| quote!(#private::Some(#variant)));
        let members = self.named().map(|Member { name, help, options, .. }| {
            let is_id = options.has("id");
            quote!(#private::Member { name: #name, help: #help, is_id: #is_id })
        });
        quote!(#private::Record { name: #name, variant: #variant, members: &[#(#members),*] })
    }

    pub fn identity(&self) -> Result<TokenStream> {
        let private = &self.private;
        let mut ids = self
            .fields()
            .filter_map(|(member, field)| Some((member.options.find("id")?, member, field)));
        let Some((_, member, field)) = ids.next() else {
            let lifted = self
                .fields()
                .filter(|(member, _)| member.options.has("flatten") || self.newtype().is_some());
            let lifted = lifted.map(|(member, field)| (self.pick(member), self.place(field)));
            let lifted = lifted.map(|(pick, place)| quote!(.or((#pick.identity)(&#place))));
            return Ok(quote!(#private::None #(#lifted)*));
        };
        if let Some((second, ..)) = ids.next() {
            return Err(Error::new(second.span(), "only one member can be the `id`"));
        }
        let place = self.place(field);
        Ok(quote_spanned!(member.ty.span()=> #private::Some(#private::identity_of(&#place))))
    }

    pub fn walk(&self, record: &Ident, writing: bool) -> Result<TokenStream> {
        if let Some(only) = self.newtype() {
            return self.enter(only, writing);
        }
        let private = &self.private;
        let lifted = self.visible.iter().filter(|member| member.options.has("flatten"));
        let leads = lifted.map(|member| self.enter(member, false)).collect::<Result<Vec<_>>>()?;
        let step = match leads.as_slice() {
            [] => {
                let (names, positions) = (self.named().map(|member| &member.name), 0usize..);
                quote!(__walk.record_with_lookup(&#record, |__name| match __name { #(#names => #private::Some(#positions),)* _ => #private::None }))
            }
            _ => {
                quote!(__walk.flattened(&#record, &[#(&|__walk: &mut #private::Walk<'_, '_>| #leads),*]))
            }
        };
        let arms = self
            .visible
            .iter()
            .map(|member| self.enter(member, writing))
            .collect::<Result<Vec<_>>>()?;
        let indices = 0..arms.len();
        Ok(quote!(match #step? { #(#private::Some(#indices) => #arms,)* _ => #private::Ok(()) }))
    }

    fn enter(&self, member: &Member, writing: bool) -> Result<TokenStream> {
        let (private, pick, Member { options, ty, .. }) =
            (&self.private, self.pick(member), member);
        let cover =
            rules(options, private)?.map(|rules| quote!(__walk.constrain(const { &#rules });));
        let place = member.field.as_ref().map(|field| self.place(field));
        let write = |target: TokenStream| match self.validator(member) {
            Some(validate) => {
                quote!(__walk.validated(#target, #validate, |__value, __walk| (#pick.walk_mut)(__value, __walk)))
            }
            None => quote!((#pick.walk_mut)(#target, __walk)),
        };
        let notify = |value: TokenStream| expand_callback(options, value).filter(|_| !writing);
        let body = match (&options.get, &options.set) {
            (get, Some(set)) if writing => {
                let copy = get.as_ref().map_or_else(
                    || quote!(::core::clone::Clone::clone(&#place)),
                    |get| quote!((#get)(self)),
                );
                let write = write(quote!(&mut __value));
                quote! {
                    let mut __value: #ty = #copy;
                    __walk.enter_copy();
                    #write?;
                    __walk.redact_if_secret(#private::Verdict::into_result((#set)(self, __value)))
                }
            }
            (Some(get), _) => {
                let notify = notify(quote!(&__value));
                quote!(let __value: #ty = (#get)(self); #notify (#pick.walk)(&__value, __walk))
            }
            (None, _) if writing => write(quote!(&mut #place)),
            (None, _) => {
                let notify = notify(quote!(&#place));
                quote!(#notify (#pick.walk)(&#place, __walk))
            }
        };
        let id = (writing && options.has("id")).then(|| quote!(__walk.enter_id();));
        let check = if writing { None } else { self.check_not_opaque(member) };
        Ok(quote!({ #check #cover #id #body }))
    }

    /// A statement that fails to compile if `member` is opaque and has a flag or a constraint.
    /// `secret` is exempt, because it still masks the input that follows the member's name.
    fn check_not_opaque(&self, Member { options, ty, .. }: &Member) -> Option<TokenStream> {
        let needs_value = |option: &&Ident| {
            *option != "secret"
                && FLAGS
                    .iter()
                    .chain(&VALUE_RULES)
                    .chain(&METADATA)
                    .chain(&["on_change"])
                    .any(|name| *option == name)
        };
        let option = options.given.iter().find(needs_value).filter(|_| options.with.is_none())?;
        let private = &self.private;
        let picker = quote!(&&#private::select::Pick::<#ty>(::core::marker::PhantomData));
        Some(quote_spanned!(option.span()=> (#picker).reject_opaque();))
    }

    /// Builds `constructor { … }` from `__data`.
    pub fn build(&self, record: &Ident, constructor: TokenStream) -> Result<TokenStream> {
        let private = &self.private;
        if let Some(only) = self.newtype() {
            let build = self.build_member(only)?;
            return Ok(quote!((#build)(__data).map(Self)));
        }
        let position = |member: &Member| self.named().position(|named| std::ptr::eq(named, member));
        let (mut fields, mut setters) = (Vec::new(), Vec::new());
        for (member, field) in self.fields() {
            let Member { name, ty, options, .. } = member;
            let default =
                quote!((&&#private::select::Pick::<#ty>(::core::marker::PhantomData)).fallback());
            let (build, pick, secret) =
                (self.build_member(member)?, self.pick(member), options.has("secret"));
            fields.push(match position(member) {
                Some(at) => quote!(#field: __fields.build(#name, #at, #build, || #default.filter(|_| #secret || !#pick.is_required()))?),
                None if self.skipped.iter().any(|skipped| std::ptr::eq(skipped, member)) => quote!(#field: #default.ok_or_else(#private::cannot_build::<Self>)?),
                None => quote!(#field: (#build)(&__fields.others())?),
            });
        }
        for (at, member) in self.named().enumerate() {
            if let Some(set) = &member.options.set
                && (member.owns_field || member.field.is_none())
            {
                let (name, build) = (&member.name, self.build_member(member)?);
                setters.push(quote! {
                    if let #private::Some(__data) = __fields.get(#name, #at) {
                        #private::Verdict::into_result((#set)(&mut __built, (#build)(__data)?))?;
                    }
                });
            }
        }
        let open = self.named().count() < self.visible.len();
        Ok(quote!({
            let __fields = #private::Fields::of(&#record, __data, #open)?;
            let mut __built = #constructor { #(#fields),* };
            #(#setters)*
            #private::Ok(__built)
        }))
    }

    /// A closure that builds the member's value from data.
    fn build_member(&self, member: &Member) -> Result<TokenStream> {
        let (private, pick, ty) = (&self.private, self.pick(member), &member.ty);
        let cover = rules(&member.options, private)?
            .map(|rules| quote!(let __builder = &__builder.constrain(const { &#rules });));
        let validate = self
            .validator(member)
            .map(|validate| quote!(__builder.redact_if_secret((#validate)(&__value))?;));
        let build = quote!((#pick.build)(__data, __builder));
        Ok(quote!(|__data: &#private::Data| -> #private::Result<#ty> {
            #cover
            let __value = #build?;
            #validate
            #private::Ok(__value)
        }))
    }

    fn validator(&self, Member { options, ty, .. }: &Member) -> Option<TokenStream> {
        let (private, validate) = (&self.private, options.validate.as_ref()?);
        Some(
            quote_spanned!(validate.span()=> |__value: &#ty| #private::Verdict::into_result((#validate)(__value))),
        )
    }

    fn pick(&self, Member { options, ty, .. }: &Member) -> TokenStream {
        let private = &self.private;
        let picker = options
            .with
            .as_ref()
            .map_or_else(|| quote!(Pick::<#ty>), |with| quote!(PickWith::<#with, #ty>));
        let span = options.with.as_ref().map_or_else(|| ty.span(), Spanned::span);
        let picker = quote!(&&&#private::select::#picker(::core::marker::PhantomData));
        quote_spanned!(span=> (#picker).pick())
    }

    fn place(&self, field: &syn::Member) -> TokenStream {
        let binding = binding(field);
        if self.in_variant { quote!(*#binding) } else { quote!(self.#field) }
    }
}

fn binding(field: &syn::Member) -> Ident {
    format_ident!("__field_{}", field.to_token_stream().to_string().trim_start_matches("r#"))
}

/// A statement for a reading walk that passes `value` to the `on_change` function, if there is one.
pub fn expand_callback(options: &Options, value: TokenStream) -> Option<TokenStream> {
    let function = options.on_change.as_ref()?;
    let call = quote_spanned!(function.span()=> (#function)(#value));
    Some(quote!(if __walk.enter_callback() { #call; }))
}
