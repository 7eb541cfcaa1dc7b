//! The numbers of modes, moves, buttons and reasons, which never change.

/// What a character is doing. Each of a game's own moves has a higher number.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurMode {
    /// Standing, walking or crouching.
    Ground = 0,
    /// Jumping, falling or spinning.
    Air = 1,
    /// Sliding along the ground.
    Slide = 2,
    /// Crossing an obstacle.
    Vault = 3,
    /// Getting onto a top.
    Mantle = 4,
    /// Hanging from a ledge.
    Hang = 5,
    /// Free climbing.
    Climb = 6,
    /// Climbing a grip field.
    Grips = 7,
    /// On a ladder.
    Ladder = 8,
    /// Running along or up a wall.
    WallRun = 9,
    /// On a rope, a bar or the grapple.
    Swing = 10,
    /// Swimming.
    Swim = 11,
    /// A game's own move that has no name.
    Custom = 12,
    /// On a seat, or on the way to or from one.
    Sit = 13,
}

/// A move. A game's own have the numbers from 20 to 63. A set of moves has the bit `1 << number` for each.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurMove {
    /// Crossing an obstacle.
    Vault = 0,
    /// Getting onto a top.
    Mantle = 1,
    /// Hanging from a ledge.
    Hang = 2,
    /// Sliding along the ground.
    Slide = 3,
    /// Running along or up a wall.
    WallRun = 4,
    /// Spinning in the air.
    Spin = 5,
    /// Free climbing.
    Climb = 6,
    /// Climbing a grip field.
    Grips = 7,
    /// Climbing a ladder.
    Ladder = 8,
    /// Swinging on a rope or a bar.
    Swing = 9,
    /// Swinging on the grapple.
    Grapple = 10,
    /// Swimming.
    Swim = 11,
    /// Opening a door.
    Door = 12,
    /// Carrying a load.
    Carry = 13,
    /// Sitting.
    Sit = 14,
    /// Walking, which is what happens on the ground when no move is under way.
    Walk = 15,
    /// Falling, likewise in the air.
    Fall = 16,
    /// No move.
    None = 255,
}

/// Why a move was refused or cut short, or a press dropped.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurReason {
    /// There is no obstacle within reach.
    NothingAhead = 0,
    /// The top is too high.
    TooTall = 1,
    /// The top is too low for this move.
    TooLow = 2,
    /// The top is too steep to stand on.
    TooSteep = 3,
    /// The top is too shallow to stand on.
    TooNarrow = 4,
    /// The obstacle is too deep to cross.
    TooDeep = 5,
    /// The approach is too far from straight on.
    TooOblique = 6,
    /// The character is too slow.
    TooSlow = 7,
    /// The character rises or falls too fast.
    TooFast = 8,
    /// It is out of reach.
    TooFar = 9,
    /// It has been used, and is not given back until the character lands.
    Spent = 10,
    /// The move needs the character to be in the air.
    Grounded = 11,
    /// The rope or bar holds as many as it can.
    Occupied = 12,
    /// What lies under the lip is a slope, not a face.
    NoFace = 13,
    /// The body does not fit.
    NoRoom = 14,
    /// There is no ground to end on.
    NoLanding = 15,
    /// Something is in the way.
    Blocked = 16,
    /// The move was used too recently.
    Cooldown = 17,
    /// The move is turned off.
    Disabled = 18,
    /// The surface forbids the move.
    Forbidden = 19,
    /// The character is not on the ground, and has nothing left to use in the air.
    Airborne = 20,
    /// Another move is under way.
    Busy = 21,
    /// A newer press took this one's place.
    Replaced = 22,
    /// The body that the move relied on is gone, or has been teleported.
    BodyGone = 23,
    /// The game knocked back or launched the character.
    Knocked = 24,
    /// The game teleported the character.
    Teleported = 25,
    /// The character is inside something, and cannot be pushed out.
    Embedded = 26,
    /// The character can neither fall nor stand.
    Wedged = 27,
    /// The level is not loaded there yet.
    NotLoaded = 28,
    /// The move needs a jump, and the character only walked off an edge.
    NoJump = 29,
    /// The character is stunned.
    Stunned = 30,
    /// One of the game's rules has said no.
    Vetoed = 31,
    /// A meter, such as stamina, has too little left.
    Exhausted = 32,
    /// The door is locked.
    Locked = 33,
    /// The load is too heavy.
    TooHeavy = 34,
    /// The move needs hands, and they hold something.
    HandsFull = 35,
    /// The move is for a body that is no longer than it is wide.
    TooLong = 36,
    /// No reason.
    None = 255,
}

/// The kind of a vault or mantle.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurTraversal {
    /// Over the obstacle, to the ground beyond.
    Vault = 0,
    /// Onto a top no higher than `mantle.low_height`.
    Low = 1,
    /// Onto a higher top.
    High = 2,
    /// Neither a vault nor a mantle.
    None = 255,
}

/// Jumps, and vaults or mantles what is ahead.
pub const TRACEUR_BUTTON_JUMP: u64 = 0x1;
/// Runs at `walk.sprint_speed`.
pub const TRACEUR_BUTTON_SPRINT: u64 = 0x2;
/// Crouches, slides at speed, and goes down or lets go in other moves.
pub const TRACEUR_BUTTON_CROUCH: u64 = 0x4;
/// Holds on to a wall, and goes up a rope.
pub const TRACEUR_BUTTON_CLIMB: u64 = 0x8;
/// Holds a rope or bar.
pub const TRACEUR_BUTTON_GRAB: u64 = 0x10;
/// Falls through the one-way platform underfoot.
pub const TRACEUR_BUTTON_DROP: u64 = 0x20;
/// Spins in the air.
pub const TRACEUR_BUTTON_SPIN: u64 = 0x40;
/// Shoots the grapple along the look, and holds on to it.
pub const TRACEUR_BUTTON_GRAPPLE: u64 = 0x80;
/// Opens a door, picks up or puts down a load, sits or stands up.
pub const TRACEUR_BUTTON_USE: u64 = 0x100_0000_0000;
