//! Colour names: those of CSS, and the two stock colours of Torque that CSS lacks.

use convar_core::Error;

const TORQUE_COLORS: [(&str, [u8; 4]); 2] =
    [("invisibleblack", [0, 0, 0, 0]), ("transparentwhite", [255, 255, 255, 0])];

/// Used only for suggestions. The `color` crate has the values, but does not export the names.
const CSS_NAMES: &str = "\
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue \
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk \
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkkhaki darkmagenta \
    darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen darkslateblue \
    darkslategray darkturquoise darkviolet deeppink deepskyblue dimgray dodgerblue firebrick \
    floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow \
    honeydew hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon \
    lightblue lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen lightpink \
    lightsalmon lightseagreen lightskyblue lightslategray lightsteelblue lightyellow lime \
    limegreen linen magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple \
    mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred \
    midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange \
    orangered orchid palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff \
    peru pink plum powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon \
    sandybrown seagreen seashell sienna silver skyblue slateblue slategray snow springgreen \
    steelblue tan teal thistle tomato transparent turquoise violet wheat white whitesmoke yellow \
    yellowgreen";

const CSS_FUNCTIONS: [&str; 10] =
    ["color", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "rgb", "rgba"];

/// Looks up a name that the `color` crate rejects: one of Torque's, or a CSS name spelt with `grey`.
/// Returns its RGBA components.
pub(crate) fn find_additional_color(name: &str) -> Option<[u8; 4]> {
    let name = name.to_ascii_lowercase();
    if name.ends_with("grey") {
        let color = color::parse_color(&name.replace("grey", "gray")).ok()?;
        return Some(color.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array());
    }
    TORQUE_COLORS.iter().find(|(torque_name, _)| *torque_name == name).map(|&(_, color)| color)
}

/// Adds the colour names or the CSS functions that are nearest to `text` as a hint.
#[cold]
pub(crate) fn suggest_color(error: Error, text: &str) -> Error {
    match text.split_once('(') {
        Some((function, _)) if CSS_FUNCTIONS.contains(&&*function.to_ascii_lowercase()) => error,
        Some((function, _)) => error.suggesting(function, CSS_FUNCTIONS),
        None => {
            let torque_names = TORQUE_COLORS.map(|(name, _)| name);
            error.suggesting(text, CSS_NAMES.split(' ').chain(torque_names))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_suggested_css_name_parses() {
        let valid_names = CSS_NAMES.split(' ').filter(|name| color::parse_color(name).is_ok());
        assert_eq!(valid_names.collect::<Vec<_>>().join(" "), CSS_NAMES);
    }
}
