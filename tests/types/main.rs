//! The text form of every console type.

mod forms;
mod numerals;
mod properties;
mod suggestions;
mod torque;

use convar::{ConsoleType, ConsoleValue, FieldData, Words};

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
enum Filter {
    None,
    #[console(alias = "smooth")]
    TriLinear = 5,
    MSAA4x = -1,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
    #[console(flags)]
    struct Draw: u8 {
        const WIREFRAME = 1;
        const HIT_BOXES = 2;
        const PATHS = 4;
    }
}

/// The default console type of `T`.
type Of<T> = <T as ConsoleValue>::Type;
/// The console type that `with = W` gives `T`.
type With<W, T> = <W as convar::types::TypeFor<T>>::Type;

fn text<M: ConsoleType>(value: &M::Value) -> String {
    let mut text = String::new();
    M::get(value, &FieldData::None, &mut text);
    text
}

/// Checks what `M` prints for each text that it accepts, and what it says of each that it refuses.
#[track_caller]
fn check<M: ConsoleType>(accepted: &[(&str, &str)], refused: &[(&str, &str)]) {
    let parse =
        |typed| M::set(Words::typed(typed), &FieldData::None).map(|value| text::<M>(&value));
    for (typed, printed) in accepted {
        assert_eq!(parse(typed).as_deref(), Ok(*printed), "{typed}");
    }
    for (typed, reason) in refused {
        assert!(!reason.is_empty(), "{typed}: an empty reason matches any error");
        let said = parse(typed)
            .map_or_else(|error| error.to_string(), |printed| panic!("{typed} gave {printed}"));
        assert!(said.contains(reason), "{typed}: {said}");
    }
}
