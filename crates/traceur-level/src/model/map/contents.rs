//! What a brush is, by the conventions of Quake's compilers and of TrenchBroom games.

/// The friction of ice that states none.
const ICE_FRICTION: f64 = 0.1;

const LIQUIDS: [&str; 4] = ["water", "slime", "lava", "liquid"];

/// Quake's compilers make liquids only of the world. In these, a `*` texture is solid and only looks wet.
const MODELS: [&str; 8] = [
    "func_bossgate",
    "func_breakable",
    "func_button",
    "func_door",
    "func_door_secret",
    "func_plat",
    "func_train",
    "func_wall",
];

pub(crate) enum Contents {
    Solid { friction: Option<f64> },
    Liquid { is_lava: bool },
    Origin,
    Skipped { what: &'static str, why: &'static str },
}

/// Quake II's flags, from `q_shared.h`. Quake III's have the same values.
const SOLID_OR_WINDOW: i32 = 0x3;
const LAVA: i32 = 0x8;
const SLIME_OR_WATER: i32 = 0x30;
const PLAYER_CLIP: i32 = 0x1_0000;
const MIST_PORTAL_OR_MONSTER_CLIP: i32 = 0x40 | 0x8000 | 0x2_0000;
const ORIGIN: i32 = 0x100_0000;
const SURFACE_SLICK: i32 = 0x2;
const SURFACE_HINT: i32 = 0x100;
const SURFACE_SKIP: i32 = 0x200;

/// Those of Quake III's `common` shaders that stop no player.
const PASSABLE: [&str; 10] = [
    "antiportal",
    "areaportal",
    "botclip",
    "clusterportal",
    "donotenter",
    "lightgrid",
    "nodraw",
    "nodrawnonsolid",
    "nodrop",
    "skip",
];

pub(crate) struct Face {
    /// In lower case.
    pub texture: String,
    pub contents: i32,
    pub surface: i32,
}

impl Face {
    /// Its texture's last folder and name.
    fn path(&self) -> (&str, &str) {
        let mut parts = self.texture.rsplit(['/', '\\']);
        let name = parts.next().unwrap_or_default();
        (parts.next().unwrap_or_default(), name)
    }

    fn is_liquid(&self) -> bool {
        let (folder, name) = self.path();
        name.starts_with(['*', '!'])
            || folder == "liquids"
            || name.strip_suffix("caulk").is_some_and(|it| LIQUIDS.contains(&it))
    }

    /// Quake's own `skip` is only not drawn.
    fn is_passable(&self) -> bool {
        let (folder, name) = self.path();
        self.surface & SURFACE_SKIP != 0
            || folder == "common" && PASSABLE.contains(&name)
            || folder == "sfx" && name.contains("fog")
            || matches!(folder.as_bytes(), [b'e', _, b'u', _]) && name == "skip"
    }
}

/// Takes the entity's class, in lower case, and its `friction`.
pub(crate) fn classify(class: &str, friction: Option<f64>, faces: &[Face]) -> Contents {
    let names = || faces.iter().map(|face| face.path().1);
    let all = |wanted: &str| names().all(|name| name == wanted);
    let class_is = |wanted: &[&str]| class.split('_').any(|word| wanted.contains(&word));
    let has = |flags: i32| faces.iter().any(|face| face.contents & flags != 0);
    let has_surface = |flags: i32| faces.iter().any(|face| face.surface & flags != 0);
    let is_liquid = |face: &Face| {
        face.is_liquid() && !(face.texture.starts_with('*') && MODELS.contains(&class))
    };
    let skipped = |what, why| Contents::Skipped { what, why };

    if all("origin") || has(ORIGIN) {
        Contents::Origin
    } else if class.starts_with("trigger") || class == "info_notnull" || all("trigger") {
        skipped("trigger brushes", "they are not solid")
    } else if class.contains("illusionary") {
        skipped("illusionary brushes", "they are drawn but not solid")
    } else if class_is(&["areaportal"])
        || has_surface(SURFACE_HINT)
        || names().any(|n| matches!(n, "hint" | "hintskip"))
    {
        skipped("hint brushes", "they only guide the map compiler")
    } else if class_is(&LIQUIDS) || has(LAVA | SLIME_OR_WATER) || faces.iter().any(is_liquid) {
        // Quake goes by how the name starts. Quake III's shaders have the word anywhere.
        let is_lava = |face: &Face| match face.path().1.strip_prefix(['*', '!']) {
            Some(name) => name.starts_with("lava"),
            None => face.is_liquid() && face.path().1.contains("lava"),
        };
        Contents::Liquid { is_lava: class_is(&["lava"]) || has(LAVA) || faces.iter().any(is_lava) }
    } else if !has(SOLID_OR_WINDOW | PLAYER_CLIP)
        && (has(MIST_PORTAL_OR_MONSTER_CLIP) || faces.iter().all(Face::is_passable))
    {
        skipped("passable brushes", "their flags or shaders stop no player")
    } else {
        let is_ice =
            class_is(&["ice"]) || has_surface(SURFACE_SLICK) || names().any(is_ice_texture);
        Contents::Solid { friction: friction.or(is_ice.then_some(ICE_FRICTION)) }
    }
}

/// Matches `ice`, `ice2` and `floor_ice`, but not `office`.
fn is_ice_texture(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| matches!(word, "ice" | "slick"))
}
