//! The names that libraries of clips give to the cues' keys.

/// Each key, with the other names that it goes by, best first.
const NAMES: &[(&str, &[&str])] = &[
    ("idle", &["standingidle"]),
    ("walk", &["walking", "walkinga", "walkfwd", "walkforward"]),
    ("run", &["running", "runninga", "runfwd", "runforward", "jog", "jogging", "jogfwd"]),
    ("sprint", &["sprinting", "sprintfwd"]),
    ("crouch", &["crouchidle", "crouchingidle"]),
    ("crouch_walk", &["crouchfwd", "crouchedwalking"]),
    ("jump", &["jumpidle", "fall", "falling", "fallingidle"]),
    ("fall", &["falling", "fallingidle", "jumpidle", "jump"]),
    ("land", &["landing", "jumpland"]),
    ("swim", &["swimming", "swimfwd"]),
    ("float", &["swimidle", "treadingwater"]),
    ("dive", &["swim", "swimming", "swimfwd"]),
    ("sit", &["sitting", "sittingidle", "sitchairidle"]),
    ("sit_down", &["sittingenter", "sitchairdown"]),
    ("stand_up", &["sittingexit", "sitchairstandup"]),
];

/// The keys that go by no other name.
const PLAIN: &str = "start stop turn_left turn_right take_off air_jump wall_jump slide spin vault climb_1m \
    climb_2m hang shimmy climb grips ladder ladder_slide wall_run wall_run_up swing bar";

/// Picks from the names of a model's clips: each key that one of them is for, with that one's index.
///
/// Case, punctuation, a `loop` at the end and an `Armature|` or `library/` at the start do not count.
///
/// ```
/// let picked = traceur_pose::usual_clips(["Dance", "Idle_Loop", "Armature|Running_A"]);
/// assert_eq!(picked, [("idle", 1), ("run", 2)]);
/// ```
pub fn usual_clips(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<(&'static str, usize)> {
    let names = Vec::from_iter(names.into_iter().map(|name| letters(name.as_ref())));
    let find = |wanted: &str| names.iter().position(|name| name == wanted);
    keys()
        .filter_map(|(key, others)| {
            Some((
                key,
                find(&letters(key)).or_else(|| others.iter().find_map(|other| find(other)))?,
            ))
        })
        .collect()
}

/// Each built-in key, with its other names.
pub(super) fn keys() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    NAMES.iter().copied().chain(PLAIN.split_whitespace().map(|key| (key, &[][..])))
}

pub(super) fn letters(name: &str) -> String {
    let name = name.rsplit(['|', '/']).next().unwrap_or(name).to_lowercase();
    let name = name.replace(|it: char| !it.is_alphanumeric(), "");
    name.strip_suffix("loop").unwrap_or(&name).to_owned()
}
