//! A game's rules on a character: modifiers, layers, stuns, meters and requests.

use godot::global::Error as Status;
use godot::prelude::*;
use traceur::{Error, Spot};

use super::node::TraceurCharacter;
use crate::actor::Actor;
use crate::convert::{accept, to_traceur};
use crate::names::{dial_named, move_named};
use crate::rules::layer::TraceurLayer;
use crate::rules::modifier::TraceurModifier;

fn text(error: Error) -> String {
    error.to_string()
}

/// A place, unless it is the one that stands for none.
fn spot(at: Vector3) -> Option<Spot> {
    (at != Vector3::INF).then(|| Spot::at(to_traceur(at)))
}

#[godot_api(secondary)]
impl TraceurCharacter {
    /// Starts a modifier on the next tick, in place of any that has this key. Those under the empty key stack. There is room for 16.
    #[func]
    fn add_modifier(&self, key: GString, modifier: Option<Gd<TraceurModifier>>) -> Status {
        self.act_by_name(|actor| {
            let modifiers = modifier.as_ref().ok_or("`modifier` is null")?.bind().describe()?;
            actor.core.state.modify(&key.to_string(), modifiers).map_err(text)
        })
    }

    /// Starts a layer likewise. There is room for 4.
    #[func]
    fn add_layer(&self, key: GString, layer: Option<Gd<TraceurLayer>>) -> Status {
        self.act(|actor| {
            let layer = layer.ok_or("`layer` is null")?.bind().describe();
            layer
                .and_then(|layer| actor.core.state.add_layer(&key.to_string(), layer))
                .map_err(text)
        })
    }

    /// Ends the modifiers and the layers that have this key.
    #[func]
    fn remove_effect(&self, key: GString) -> Status {
        self.act(|actor| {
            actor.core.state.remove(&key.to_string());
            Ok::<(), Error>(())
        })
    }

    /// The seconds that those have left: 0 if there are none, and `INF` if they have no end.
    #[func]
    fn get_effect_time_left(&self, key: GString) -> f64 {
        self.actor.borrow().core.state.time_left(&key.to_string()).unwrap_or(0.0)
    }

    /// Sets one dial for this character alone. It is a modifier whose key is the dial's name, such as `jump.air_jumps`.
    #[func]
    fn set_dial(&self, dial: GString, value: f64) -> Status {
        self.act_by_name(|actor| {
            actor.core.set_dial(dial_named(&dial.to_string())?.name, value).map_err(text)
        })
    }

    /// A dial as its modifiers make it.
    #[func]
    fn get_dial(&self, dial: GString) -> f64 {
        let mut actor = self.actor.borrow_mut();
        actor.follow_makeup(true);
        let found = dial_named(&dial.to_string())
            .and_then(|dial| actor.core.tuning().dial(dial.name).map_err(text));
        accept(&self.base(), found).map_or(f64::NAN, |dial| dial.value)
    }

    /// For that long, `movement`, `look` and the buttons do nothing. Any hold is lost.
    #[func]
    fn stun_for(&self, seconds: f64) -> Status {
        self.act(|actor| actor.core.state.stun(seconds))
    }

    /// Ends a stun.
    #[func]
    fn end_stun(&self) -> Status {
        self.act(|actor| {
            actor.core.state.end_stun();
            Ok::<(), Error>(())
        })
    }

    /// Whether it is stunned.
    #[func]
    fn is_stunned(&self) -> bool {
        self.actor.borrow().core.state.is_stunned()
    }

    /// What is left of one of its `meters`.
    #[func]
    fn get_meter(&self, meter: GString) -> f64 {
        let (mut actor, name) = (self.actor.borrow_mut(), meter.to_string());
        // Until a tick has seen a meter, it is full.
        let left = actor.core.state.meter(&name).or_else(|| {
            actor.follow_makeup(true);
            actor
                .core
                .controller
                .tuning()
                .meters()
                .into_iter()
                .find(|it| it.name == name)
                .map(|it| it.max)
        });
        accept(&self.base(), left.ok_or_else(|| format!("it has no meter `{name}`")))
            .unwrap_or(f64::NAN)
    }

    /// Takes an amount off one, or gives it back.
    #[func]
    fn spend_meter(&self, meter: GString, amount: f64) -> Status {
        self.act(|actor| actor.core.state.spend(&meter.to_string(), amount))
    }

    /// Asks one of the game's own moves to start on the next tick. One whose probe is `target` goes to that place in the world.
    #[func]
    fn request_move(
        &self,
        move_name: GString,
        #[opt(default = Vector3::INF)] target: Vector3,
    ) -> Status {
        self.act(|actor| {
            actor.watch.is_asked = true;
            actor
                .core
                .state
                .request(move_named(&move_name.to_string())?, spot(target))
                .map_err(text)
        })
    }

    /// Has it face a place in the world, whatever its `look` and `movement`. With no place, it faces those again.
    #[func]
    fn set_facing_target(&self, #[opt(default = Vector3::INF)] target: Vector3) -> Status {
        self.act(|actor| actor.core.state.set_target(spot(target)))
    }
}

impl TraceurCharacter {
    /// For what names a dial. Those of the game's own moves have their names once the character has read them.
    fn act_by_name(&self, action: impl Fn(&mut Actor) -> Result<(), String>) -> Status {
        self.act(|actor| {
            action(actor).or_else(|_| {
                actor.follow_makeup(true);
                action(actor)
            })
        })
    }
}
