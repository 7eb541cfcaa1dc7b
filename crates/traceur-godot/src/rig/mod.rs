//! The node that poses a game's own skeleton.

mod bones;
mod clip;

use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimationMixer, Engine, ISkeletonModifier3D, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use traceur::Event;
use traceur::glam::DVec3;
use traceur_pose::{Animator, Clip, Part, Placement, Posed, usual_clips};

use self::clip::TraceurClip;
use crate::character::node::TraceurCharacter;
use crate::convert::{ErrorLatch, accept, alive, frame, in_range, to_traceur, warnings};
use crate::cue::TraceurCue;
use crate::rules::lists::List;

const MISPLACED: &str = "It must be the child of a Skeleton3D that is under a TraceurCharacter.";

/// Poses a humanoid's `Skeleton3D`: plays its animations, fits them to the level, plants its feet and
/// puts its hands on what it holds.
///
/// Add it as a child of the skeleton, in a model that is under a `TraceurCharacter` and faces the way
/// that that does. With no `animations`, it corrects whatever else animates the skeleton.
#[derive(GodotClass)]
#[class(init, tool, base = SkeletonModifier3D)]
pub struct TraceurRig {
    /// The `AnimationPlayer` whose animations it plays, by their usual names. That need not be playing.
    /// Where there is none for a move, the skeleton follows the mannequin.
    #[export]
    #[var(get)]
    animations: Option<Gd<AnimationMixer>>,
    /// More of those animations, or others in their place.
    #[export]
    clips: List<TraceurClip>,
    /// Whether the skeleton's own animation takes the mannequin's place.
    #[export]
    over_animation: bool,
    /// What the head turns to.
    #[export]
    #[var(get)]
    look_target: Option<Gd<Node3D>>,
    /// How much the spine, arms and head take the skeleton's own animation, as for an attack on the run.
    #[export(range = (0.0, 1.0, 0.01))]
    upper_body: f64,
    /// Whether the left hand is kept off holds, as for a shield.
    #[export]
    left_hand_busy: bool,
    /// The same for the right hand.
    #[export]
    right_hand_busy: bool,
    /// For unusual names: the left thigh, shin and foot, and then the right ones.
    #[export]
    leg_bones: PackedStringArray,
    /// Likewise each upper arm, forearm and hand.
    #[export]
    arm_bones: PackedStringArray,
    /// Made on the first tick. One that could not be is not tried again until `rebuild`.
    animator: Option<Option<Animator>>,
    character: Option<Gd<TraceurCharacter>>,
    /// Of its ticks, and of its frames.
    errors: [ErrorLatch; 2],
    base: Base<SkeletonModifier3D>,
}

#[godot_api]
impl TraceurRig {
    /// The `part` that is the middle of the left palm.
    #[constant]
    const LEFT_HAND: i32 = 0;
    /// That of the right palm.
    #[constant]
    const RIGHT_HAND: i32 = 1;
    /// That of the left sole.
    #[constant]
    const LEFT_FOOT: i32 = 2;
    /// That of the right sole.
    #[constant]
    const RIGHT_FOOT: i32 = 3;

    /// Reads the skeleton, the animations and the names of bones again, on the next tick. Call it after
    /// changing any of them.
    #[func]
    fn rebuild(&mut self) {
        self.animator = None;
    }

    /// What played in the last tick.
    #[func]
    fn get_cue(&self) -> Gd<TraceurCue> {
        TraceurCue::of(self.animator().and_then(Animator::cue))
    }

    /// Whether it has an animation for a cue, once it has been ticked.
    #[func]
    fn has_clip(&self, key: StringName) -> bool {
        self.animator().is_some_and(|animator| animator.clip(&key.to_string()).is_some())
    }

    /// A palm or a sole in the world, with Y out of what it is on and -Z toward the fingers or toes.
    #[func]
    fn get_part(&self, part: i32) -> Transform3D {
        let placed = self.read(part, |pose, part| pose.part(part)).flatten();
        placed.map_or(Transform3D::IDENTITY, |it| {
            frame(it.translation, it.rotation * DVec3::Y, it.rotation * DVec3::Z)
        })
    }

    /// The index of the hand's or the foot's bone, or -1 if there is none.
    #[func]
    fn get_part_bone(&self, part: i32) -> i32 {
        let limb = self.read(part, |_, part| self.animator()?.skeleton().limb(part)).flatten();
        limb.map_or(-1, |limb| limb[2] as i32 - 1)
    }

    /// Whether a part is a foot that is fixed to what it stands on.
    #[func]
    fn is_planted(&self, part: i32) -> bool {
        let is_planted = |pose: Posed, part| {
            (part as usize).checked_sub(2).is_some_and(|side| pose.planted()[side])
        };
        self.read(part, is_planted).unwrap_or_default()
    }

    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let place = self.base().get_skeleton().zip(self.find_character());
        let unfit =
            place.as_ref().and_then(|(node, character)| self.skeleton(node, character).err());
        warnings([
            (place.is_none(), MISPLACED),
            (
                unfit.is_some(),
                &format!("Its skeleton cannot be posed: {}.", unfit.unwrap_or_default()),
            ),
            (
                !self.clips.is_empty() && alive(&self.animations).is_none(),
                "Its clips need `animations`.",
            ),
        ])
    }

    #[func]
    fn get_animations(&self) -> Option<Gd<AnimationMixer>> {
        alive(&self.animations)
    }

    #[func]
    fn get_look_target(&self) -> Option<Gd<Node3D>> {
        alive(&self.look_target)
    }

    // A script's method of the same name would take its place.
    #[func(rename = _traceur_pose)]
    fn on_ticked(&mut self, delta: f64) {
        let Some(character) = alive(&self.character) else { return };
        let this = self.base().clone();
        if self.animator.is_none() {
            let built = self.build(&character).map_err(|cause| format!("it is not posed: {cause}"));
            self.animator = Some(accept(&this, built));
        }
        let Some(Some(animator)) = &mut self.animator else { return };
        if !this.is_active() {
            return animator.reset();
        }
        let target = alive(&self.look_target).filter(|node| node.is_inside_tree());
        let controls = &mut animator.controls;
        controls.look_at = target.map(|node| to_traceur(node.get_global_position()));
        controls.own_pose = self.over_animation || self.animations.is_none();
        (controls.upper_body, controls.busy_hands) =
            (self.upper_body, [self.left_hand_busy, self.right_hand_busy]);
        let updated = TraceurCharacter::with_world(&character, |core, world| {
            if core.report().events().contains(&Event::Teleported) {
                animator.reset();
            }
            animator.update(core, world, delta).map(drop)
        });
        self.errors[0].accept(&this, updated.unwrap_or(Ok(())));
    }
}

impl TraceurRig {
    pub fn shift_origin(&mut self, by: DVec3) {
        self.animator.iter_mut().flatten().for_each(|animator| animator.shift_origin(by));
    }

    fn animator(&self) -> Option<&Animator> {
        self.animator.as_ref()?.as_ref()
    }

    fn find_character(&self) -> Option<Gd<TraceurCharacter>> {
        let mut above = std::iter::successors(self.base().get_parent(), |node| node.get_parent());
        above.find_map(|node| node.try_cast().ok())
    }

    fn skeleton(
        &self,
        node: &Skeleton3D,
        character: &Node3D,
    ) -> Result<traceur_pose::Skeleton, String> {
        bones::skeleton(node, character, [&self.leg_bones, &self.arm_bones])
    }

    /// A clip that cannot be used is logged, and left out.
    fn build(&self, character: &Gd<TraceurCharacter>) -> Result<Animator, String> {
        let node = self.base().get_skeleton().ok_or("its parent must be a Skeleton3D")?;
        let mut animator =
            Animator::new(&self.skeleton(&node, character)?).map_err(|cause| cause.to_string())?;
        let Some(mixer) = alive(&self.animations) else { return Ok(animator) };
        let names =
            Vec::from_iter(mixer.get_animation_list().as_slice().iter().map(GString::to_string));
        let own = Vec::from_iter(self.clips.iter_shared().flatten());
        let usual = usual_clips(&names)
            .into_iter()
            .filter(|it| own.iter().all(|own| own.bind().key != it.0));
        let usual = usual.map(|(key, index)| (key.to_owned(), names[index].clone(), None));
        let own = own
            .iter()
            .map(|it| (it.bind().key.to_string(), it.bind().animation.to_string(), Some(it)));
        for (key, name, marks) in usual.chain(own) {
            let animation = names.contains(&name).then(|| mixer.get_animation(&name)).flatten();
            let added = animation
                .ok_or(format!("there is no animation `{name}` to play for `{key}`"))
                .and_then(|animation| {
                    let duration = animation.get_length().into();
                    let clip = marks
                        .map_or(Clip::lasting(duration), |marks| marks.bind().describe(duration));
                    bones::add_clip(&mut animator, (&key, clip), &animation, (&mixer, &node))
                });
            accept(&self.base(), added);
        }
        Ok(animator)
    }

    fn read<T>(&self, part: i32, read: impl FnOnce(Posed, Part) -> T) -> Option<T> {
        accept(&self.base(), in_range("part", part.into(), 0.0, 3.0))?;
        let between = alive(&self.character).filter(|_| !Engine::singleton().is_in_physics_frame());
        let pose =
            self.animator()?.pose(between.map_or(1.0, |character| character.bind().blend()))?;
        Some(read(pose, Part::ALL[part as usize]))
    }
}

#[godot_api]
impl ISkeletonModifier3D for TraceurRig {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }

    fn process_modification(&mut self) {
        let (this, character) = (self.base().clone(), alive(&self.character));
        let (Some(mut node), Some(character), Some(Some(animator))) =
            (this.get_skeleton(), character, &mut self.animator)
        else {
            return;
        };
        let live = bones::read(&mut node);
        // However the game moves the model about, its animation is taken to be where the character is.
        let model = live[0] * Placement::IDENTITY.within(&animator.skeleton().bones()[0].rest);
        let posed = animator.frame(&live, model, character.bind().blend());
        if let Some(Some(pose)) = self.errors[1].accept(&this, posed) {
            bones::write(&mut node, &pose, animator);
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        let on_ticked = |rig: &Self| rig.to_gd().callable("_traceur_pose");
        match what {
            Node3DNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                let found = self.find_character().ok_or("it must be under a TraceurCharacter");
                (self.character, self.animator) = (accept(&self.base(), found), None);
                if let Some(mut character) = self.character.clone() {
                    character.connect("ticked", &on_ticked(self));
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(mut character) = self.character.take() {
                    character.disconnect("ticked", &on_ticked(self));
                }
            }
            _ => {}
        }
    }
}
