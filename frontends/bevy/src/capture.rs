//! Hides the input that the drop-down console has used from the game.

use std::hash::Hash;

use bevy::input::keyboard::Key;
use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;

/// Removes this frame's key presses and scrolling from Bevy's input resources.
pub(crate) fn capture_input(world: &mut World) {
    capture_buttons::<KeyCode>(world);
    capture_buttons::<Key>(world);
    if let Some(mut scroll) = world.get_resource_mut::<AccumulatedMouseScroll>() {
        scroll.delta = Vec2::ZERO;
    }
}

/// The game sees a release for each button that it saw pressed in an earlier frame.
fn capture_buttons<T: Clone + Eq + Hash + Send + Sync + 'static>(world: &mut World) {
    let Some(mut input) = world.get_resource_mut::<ButtonInput<T>>() else { return };
    let just_pressed: Vec<_> = input.get_just_pressed().cloned().collect();
    just_pressed.into_iter().for_each(|button| input.reset(button));
    input.release_all();
}
