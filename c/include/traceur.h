/* Traceur moves game characters through levels. The manual is docs/c.md.
 *
 * Every call gives a TraceurStatus, and traceur_error_message() says why one failed. A struct
 * that has a `size` must have it set before a call reads or fills it: see TRACEUR_STRUCT. In an
 * array, the first one's stands for all. A list is asked for with an array, its capacity and a
 * place for the count; with a null array, only the count is given. Text is UTF-8.
 *
 * Generated from crates/traceur-c by `cargo run -p traceur-bindgen`. */

#ifndef TRACEUR_H
#define TRACEUR_H

#include <stddef.h>
#include <stdint.h>

/* A struct of this type that is all zeros but for its `size`. */
#ifdef __cplusplus
template <typename T> constexpr T traceur_struct() noexcept {
  T value{};
  value.size = sizeof(T);
  return value;
}
#define TRACEUR_STRUCT(type) traceur_struct<type>()
#else
#define TRACEUR_STRUCT(type) ((type){.size = sizeof(type)})
#endif

// A character stands on the ground, which it may do during a move too.
#define TRACEUR_FLAG_GROUNDED 1

// It stands on or holds the body `base`.
#define TRACEUR_FLAG_HAS_BASE 2

// It carries or drags the body `load`.
#define TRACEUR_FLAG_HAS_LOAD 4

// The coming step is one of a stun.
#define TRACEUR_FLAG_STUNNED 8

// It waits for a region that is not loaded.
#define TRACEUR_FLAG_WAITING 16

// The last step left it as it was. `traceur_character_fault` says why.
#define TRACEUR_FLAG_FAULTED 32

// It is in a level's lava or kill trigger. What that means is the game's to say.
#define TRACEUR_FLAG_IN_DANGER 64

// Jumps, and vaults or mantles what is ahead.
#define TRACEUR_BUTTON_JUMP 1

// Runs at `walk.sprint_speed`.
#define TRACEUR_BUTTON_SPRINT 2

// Crouches, slides at speed, and goes down or lets go in other moves.
#define TRACEUR_BUTTON_CROUCH 4

// Holds on to a wall, and goes up a rope.
#define TRACEUR_BUTTON_CLIMB 8

// Holds a rope or bar.
#define TRACEUR_BUTTON_GRAB 16

// Falls through the one-way platform underfoot.
#define TRACEUR_BUTTON_DROP 32

// Spins in the air.
#define TRACEUR_BUTTON_SPIN 64

// Shoots the grapple along the look, and holds on to it.
#define TRACEUR_BUTTON_GRAPPLE 128

// Opens a door, picks up or puts down a load, sits or stands up.
#define TRACEUR_BUTTON_USE 1099511627776

// How a call went. Unless it is `OK` or `FAULT`, the call has changed nothing.
enum TraceurStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It was done.
  TRACEUR_STATUS_OK = 0,
  // A pointer or a handle is null.
  TRACEUR_STATUS_NULL = 1,
  // A handle has been freed, is of another kind, or never was one.
  TRACEUR_STATUS_BAD_HANDLE = 2,
  // A struct's `size` is not one that this library knows.
  TRACEUR_STATUS_BAD_SIZE = 3,
  // A number is NaN, infinite or outside its range.
  TRACEUR_STATUS_OUT_OF_RANGE = 4,
  // No dial, move, button or meter has that name.
  TRACEUR_STATUS_UNKNOWN_NAME = 5,
  // The host has no body or character with that key.
  TRACEUR_STATUS_NOT_FOUND = 6,
  // The key is taken.
  TRACEUR_STATUS_DUPLICATE = 7,
  // There is no room for one more modifier, layer, meter or move.
  TRACEUR_STATUS_FULL = 8,
  // An array is too short. Only the counts have been written, and say what is needed.
  TRACEUR_STATUS_TOO_SMALL = 9,
  // The values do not make sense together.
  TRACEUR_STATUS_INVALID = 10,
  // A level or tuning file cannot be read.
  TRACEUR_STATUS_BAD_FILE = 11,
  // Saved bytes are damaged, or are from a later release.
  TRACEUR_STATUS_BAD_SAVE = 12,
  // What is asked for has not been set up, or has had no step yet.
  TRACEUR_STATUS_NOT_READY = 13,
  // A step was made, but left a character, its pose or a thing as it was. All else has moved.
  TRACEUR_STATUS_FAULT = 14,
  // Traceur has a bug. The object that the call was on can now only be freed.
  TRACEUR_STATUS_PANIC = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurStatus TraceurStatus;
#else
typedef int32_t TraceurStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which of a file's axes is up.
enum TraceurAxis
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The format's own: Y, or Z for a Quake map.
  TRACEUR_AXIS_USUAL = 0,
  // X.
  TRACEUR_AXIS_X = 1,
  // Y.
  TRACEUR_AXIS_Y = 2,
  // Z.
  TRACEUR_AXIS_Z = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurAxis TraceurAxis;
#else
typedef uint32_t TraceurAxis;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which values a dial takes.
enum TraceurDialKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Any number.
  TRACEUR_DIAL_KIND_NUMBER = 0,
  // A whole number.
  TRACEUR_DIAL_KIND_COUNT = 1,
  // A whole number with a bit for each of 32 layers.
  TRACEUR_DIAL_KIND_MASK = 2,
  // 0 or 1.
  TRACEUR_DIAL_KIND_SWITCH = 3,
  // The place of one of its choices.
  TRACEUR_DIAL_KIND_CHOICE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurDialKind TraceurDialKind;
#else
typedef uint32_t TraceurDialKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened. Each says which of an event's fields count. Later releases may add more.
enum TraceurEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It jumped from the mode `from`.
  TRACEUR_EVENT_KIND_JUMPED = 0,
  // It came down at `speed`, from `height` above.
  TRACEUR_EVENT_KIND_LANDED = 1,
  // It stepped up by `height`.
  TRACEUR_EVENT_KIND_STEPPED = 2,
  // The `traversal` of an obstacle of `height` began. `code` counts this character's.
  TRACEUR_EVENT_KIND_TRAVERSED = 3,
  // `move_id` started, at `speed`.
  TRACEUR_EVENT_KIND_MOVE_STARTED = 4,
  // `move_id` ended, for whatever reason.
  TRACEUR_EVENT_KIND_MOVE_ENDED = 5,
  // A wall, a rope or the grapple gave back air jumps.
  TRACEUR_EVENT_KIND_AIR_JUMPS_REFRESHED = 6,
  // Its mode went `from` one `to` another.
  TRACEUR_EVENT_KIND_MODE_CHANGED = 7,
  // `move_id` was refused for `reason`, because of what was `measured` against a `limit`.
  TRACEUR_EVENT_KIND_REFUSED = 8,
  // `move_id` was cut short for `reason`.
  TRACEUR_EVENT_KIND_INTERRUPTED = 9,
  // A press of `button` did nothing, for `reason`.
  TRACEUR_EVENT_KIND_INPUT_DROPPED = 10,
  // It has become stuck, for `reason`.
  TRACEUR_EVENT_KIND_STUCK = 11,
  // The moving `body` is `value` metres inside it, and it has nowhere to go.
  TRACEUR_EVENT_KIND_CRUSHED = 12,
  // The game put it somewhere else.
  TRACEUR_EVENT_KIND_TELEPORTED = 13,
  // The game knocked it back or launched it.
  TRACEUR_EVENT_KIND_KNOCKED = 14,
  // It began to wait for the level to load.
  TRACEUR_EVENT_KIND_WAITING = 15,
  // It entered the sensor or water `body`, which has `tag`.
  TRACEUR_EVENT_KIND_SENSOR_ENTERED = 16,
  // It left `body`, which has `tag`.
  TRACEUR_EVENT_KIND_SENSOR_LEFT = 17,
  // `move_id` sent `code` and `value`.
  TRACEUR_EVENT_KIND_CUSTOM = 18,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurEventKind TraceurEventKind;
#else
typedef uint32_t TraceurEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a layer moves a character.
enum TraceurLayerKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // At the velocity `vector`, as a wind does. With no `seconds`, until it is removed.
  TRACEUR_LAYER_KIND_STEADY = 0,
  // From the velocity `vector` evenly down to none, while control comes back.
  TRACEUR_LAYER_KIND_KNOCK = 1,
  // Along the way `vector`. With no `seconds`, all within the next step, as root motion is.
  TRACEUR_LAYER_KIND_LUNGE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurLayerKind TraceurLayerKind;
#else
typedef uint32_t TraceurLayerKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a character is doing. Each of a game's own moves has a higher number.
enum TraceurMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Standing, walking or crouching.
  TRACEUR_MODE_GROUND = 0,
  // Jumping, falling or spinning.
  TRACEUR_MODE_AIR = 1,
  // Sliding along the ground.
  TRACEUR_MODE_SLIDE = 2,
  // Crossing an obstacle.
  TRACEUR_MODE_VAULT = 3,
  // Getting onto a top.
  TRACEUR_MODE_MANTLE = 4,
  // Hanging from a ledge.
  TRACEUR_MODE_HANG = 5,
  // Free climbing.
  TRACEUR_MODE_CLIMB = 6,
  // Climbing a grip field.
  TRACEUR_MODE_GRIPS = 7,
  // On a ladder.
  TRACEUR_MODE_LADDER = 8,
  // Running along or up a wall.
  TRACEUR_MODE_WALL_RUN = 9,
  // On a rope, a bar or the grapple.
  TRACEUR_MODE_SWING = 10,
  // Swimming.
  TRACEUR_MODE_SWIM = 11,
  // A game's own move that has no name.
  TRACEUR_MODE_CUSTOM = 12,
  // On a seat, or on the way to or from one.
  TRACEUR_MODE_SIT = 13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurMode TraceurMode;
#else
typedef uint32_t TraceurMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a modifier does.
enum TraceurModifierKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Scales `dial` by `value`.
  TRACEUR_MODIFIER_KIND_TIMES = 0,
  // Adds `value` to `dial`.
  TRACEUR_MODIFIER_KIND_PLUS = 1,
  // Sets `dial` to `value`.
  TRACEUR_MODIFIER_KIND_SET = 2,
  // Scales the speeds of a walk, a sprint and a crouch by `value`.
  TRACEUR_MODIFIER_KIND_PACE = 3,
  // Switches `moves` off.
  TRACEUR_MODIFIER_KIND_OFF = 4,
  // Passes through the body with the key `target`.
  TRACEUR_MODIFIER_KIND_IGNORE_BODY = 5,
  // Passes through the character with the key `target`.
  TRACEUR_MODIFIER_KIND_IGNORE_CHARACTER = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurModifierKind TraceurModifierKind;
#else
typedef uint32_t TraceurModifierKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A move. A game's own have the numbers from 20 to 63. A set of moves has the bit `1 << number` for each.
enum TraceurMove
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Crossing an obstacle.
  TRACEUR_MOVE_VAULT = 0,
  // Getting onto a top.
  TRACEUR_MOVE_MANTLE = 1,
  // Hanging from a ledge.
  TRACEUR_MOVE_HANG = 2,
  // Sliding along the ground.
  TRACEUR_MOVE_SLIDE = 3,
  // Running along or up a wall.
  TRACEUR_MOVE_WALL_RUN = 4,
  // Spinning in the air.
  TRACEUR_MOVE_SPIN = 5,
  // Free climbing.
  TRACEUR_MOVE_CLIMB = 6,
  // Climbing a grip field.
  TRACEUR_MOVE_GRIPS = 7,
  // Climbing a ladder.
  TRACEUR_MOVE_LADDER = 8,
  // Swinging on a rope or a bar.
  TRACEUR_MOVE_SWING = 9,
  // Swinging on the grapple.
  TRACEUR_MOVE_GRAPPLE = 10,
  // Swimming.
  TRACEUR_MOVE_SWIM = 11,
  // Opening a door.
  TRACEUR_MOVE_DOOR = 12,
  // Carrying a load.
  TRACEUR_MOVE_CARRY = 13,
  // Sitting.
  TRACEUR_MOVE_SIT = 14,
  // Walking, which is what happens on the ground when no move is under way.
  TRACEUR_MOVE_WALK = 15,
  // Falling, likewise in the air.
  TRACEUR_MOVE_FALL = 16,
  // No move.
  TRACEUR_MOVE_NONE = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurMove TraceurMove;
#else
typedef uint32_t TraceurMove;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a name is of.
enum TraceurNameKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A `TraceurMode`, such as `wall_run`.
  TRACEUR_NAME_KIND_MODE = 0,
  // A `TraceurMove`.
  TRACEUR_NAME_KIND_MOVE = 1,
  // A button, whose number is its bit.
  TRACEUR_NAME_KIND_BUTTON = 2,
  // A `TraceurReason`.
  TRACEUR_NAME_KIND_REASON = 3,
  // A `TraceurEventKind`.
  TRACEUR_NAME_KIND_EVENT = 4,
  // A `TraceurTraversal`.
  TRACEUR_NAME_KIND_TRAVERSAL = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurNameKind TraceurNameKind;
#else
typedef uint32_t TraceurNameKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a move was refused or cut short, or a press dropped.
enum TraceurReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // There is no obstacle within reach.
  TRACEUR_REASON_NOTHING_AHEAD = 0,
  // The top is too high.
  TRACEUR_REASON_TOO_TALL = 1,
  // The top is too low for this move.
  TRACEUR_REASON_TOO_LOW = 2,
  // The top is too steep to stand on.
  TRACEUR_REASON_TOO_STEEP = 3,
  // The top is too shallow to stand on.
  TRACEUR_REASON_TOO_NARROW = 4,
  // The obstacle is too deep to cross.
  TRACEUR_REASON_TOO_DEEP = 5,
  // The approach is too far from straight on.
  TRACEUR_REASON_TOO_OBLIQUE = 6,
  // The character is too slow.
  TRACEUR_REASON_TOO_SLOW = 7,
  // The character rises or falls too fast.
  TRACEUR_REASON_TOO_FAST = 8,
  // It is out of reach.
  TRACEUR_REASON_TOO_FAR = 9,
  // It has been used, and is not given back until the character lands.
  TRACEUR_REASON_SPENT = 10,
  // The move needs the character to be in the air.
  TRACEUR_REASON_GROUNDED = 11,
  // The rope or bar holds as many as it can.
  TRACEUR_REASON_OCCUPIED = 12,
  // What lies under the lip is a slope, not a face.
  TRACEUR_REASON_NO_FACE = 13,
  // The body does not fit.
  TRACEUR_REASON_NO_ROOM = 14,
  // There is no ground to end on.
  TRACEUR_REASON_NO_LANDING = 15,
  // Something is in the way.
  TRACEUR_REASON_BLOCKED = 16,
  // The move was used too recently.
  TRACEUR_REASON_COOLDOWN = 17,
  // The move is turned off.
  TRACEUR_REASON_DISABLED = 18,
  // The surface forbids the move.
  TRACEUR_REASON_FORBIDDEN = 19,
  // The character is not on the ground, and has nothing left to use in the air.
  TRACEUR_REASON_AIRBORNE = 20,
  // Another move is under way.
  TRACEUR_REASON_BUSY = 21,
  // A newer press took this one's place.
  TRACEUR_REASON_REPLACED = 22,
  // The body that the move relied on is gone, or has been teleported.
  TRACEUR_REASON_BODY_GONE = 23,
  // The game knocked back or launched the character.
  TRACEUR_REASON_KNOCKED = 24,
  // The game teleported the character.
  TRACEUR_REASON_TELEPORTED = 25,
  // The character is inside something, and cannot be pushed out.
  TRACEUR_REASON_EMBEDDED = 26,
  // The character can neither fall nor stand.
  TRACEUR_REASON_WEDGED = 27,
  // The level is not loaded there yet.
  TRACEUR_REASON_NOT_LOADED = 28,
  // The move needs a jump, and the character only walked off an edge.
  TRACEUR_REASON_NO_JUMP = 29,
  // The character is stunned.
  TRACEUR_REASON_STUNNED = 30,
  // One of the game's rules has said no.
  TRACEUR_REASON_VETOED = 31,
  // A meter, such as stamina, has too little left.
  TRACEUR_REASON_EXHAUSTED = 32,
  // The door is locked.
  TRACEUR_REASON_LOCKED = 33,
  // The load is too heavy.
  TRACEUR_REASON_TOO_HEAVY = 34,
  // The move needs hands, and they hold something.
  TRACEUR_REASON_HANDS_FULL = 35,
  // The move is for a body that is no longer than it is wide.
  TRACEUR_REASON_TOO_LONG = 36,
  // No reason.
  TRACEUR_REASON_NONE = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurReason TraceurReason;
#else
typedef uint32_t TraceurReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a body is to a character.
enum TraceurRole
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It blocks and supports.
  TRACEUR_ROLE_SOLID = 0,
  // It blocks nothing, and is reported when it is entered and left.
  TRACEUR_ROLE_SENSOR = 1,
  // A sensor to swim in. Its shape needs an inside, so it is no mesh.
  TRACEUR_ROLE_WATER = 2,
  // A thin capsule whose upper end is the pivot.
  TRACEUR_ROLE_ROPE = 3,
  // A thin capsule, laid level, to swing from.
  TRACEUR_ROLE_BAR = 4,
  // A box that runs along its own Y, and is climbed on its own +Z side. It blocks nothing.
  TRACEUR_ROLE_LADDER = 5,
  // A solid box that is hinged on its own -X edge.
  TRACEUR_ROLE_DOOR = 6,
  // A solid box that is picked up and put down.
  TRACEUR_ROLE_LOAD = 7,
  // A solid box whose top is sat on, facing its own +Z.
  TRACEUR_ROLE_SEAT = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurRole TraceurRole;
#else
typedef uint32_t TraceurRole;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a shape is.
enum TraceurShapeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A box.
  TRACEUR_SHAPE_KIND_BOX = 0,
  // A ball.
  TRACEUR_SHAPE_KIND_SPHERE = 1,
  // A capsule along Y.
  TRACEUR_SHAPE_KIND_CAPSULE = 2,
  // A cylinder along Y.
  TRACEUR_SHAPE_KIND_CYLINDER = 3,
  // A convex hull.
  TRACEUR_SHAPE_KIND_HULL = 4,
  // Two-sided triangles.
  TRACEUR_SHAPE_KIND_MESH = 5,
  // A grid of heights.
  TRACEUR_SHAPE_KIND_HEIGHTFIELD = 6,
  // Several shapes.
  TRACEUR_SHAPE_KIND_COMPOUND = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurShapeKind TraceurShapeKind;
#else
typedef uint32_t TraceurShapeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kind of a vault or mantle.
enum TraceurTraversal
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Over the obstacle, to the ground beyond.
  TRACEUR_TRAVERSAL_VAULT = 0,
  // Onto a top no higher than `mantle.low_height`.
  TRACEUR_TRAVERSAL_LOW = 1,
  // Onto a higher top.
  TRACEUR_TRAVERSAL_HIGH = 2,
  // Neither a vault nor a mantle.
  TRACEUR_TRAVERSAL_NONE = 255,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TraceurTraversal TraceurTraversal;
#else
typedef uint32_t TraceurTraversal;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A level and its characters.
typedef struct TraceurHost TraceurHost;

// A `.glb`, `.gltf`, `.obj` or `.map` file, or a `.toml` scene, that has been read.
typedef struct TraceurLevel TraceurLevel;

// A humanoid's skeleton and clips. Any number of characters share one, and each takes the clips that it has then.
typedef struct TraceurRig TraceurRig;

// A host at one moment: its characters, gravity, and the bodies that have been moved or switched off.
typedef struct TraceurSave TraceurSave;

// A shape. A body keeps its own share of it, so it may be freed as soon as its bodies have been added.
typedef struct TraceurShape TraceurShape;

// The dials, moves and meters of a kind of character. A character takes a copy, so later changes do not reach it.
typedef struct TraceurTuning TraceurTuning;

// A point or a direction.
typedef struct TraceurVec3 {
  // Along X.
  double x;
  // Along Y.
  double y;
  // Along Z.
  double z;
} TraceurVec3;

// 0 for no, and anything else for yes.
typedef uint32_t TraceurBool;

// A point in the world, or on a body.
typedef struct TraceurSpot {
  // The size of this struct.
  uint32_t size;
  // Whether the point is in the space of `body`, and so moves with it.
  TraceurBool is_on_body;
  // That body's key.
  uint64_t body;
  // The point.
  struct TraceurVec3 point;
} TraceurSpot;

// A rotation. One that is given need not be of unit length.
typedef struct TraceurQuat {
  // The axis's X, times the sine of half the angle.
  double x;
  // Likewise its Y.
  double y;
  // Likewise its Z.
  double z;
  // The cosine of half the angle: 1 for no rotation.
  double w;
} TraceurQuat;

// Where something is, and how it is turned.
typedef struct TraceurPose {
  // Its origin.
  struct TraceurVec3 position;
  // Its rotation.
  struct TraceurQuat rotation;
} TraceurPose;

// All about a body but its shape. Start from `traceur_body_defaults`.
typedef struct TraceurBody {
  // The size of this struct.
  uint32_t size;
  // A `TraceurRole`.
  uint32_t role;
  // Where it is.
  struct TraceurPose pose;
  // The layers that it is on. A character meets it if its `body.collides_with` dial shares one. The default is 1.
  uint32_t layers;
  // How many characters a rope, a bar or a seat holds. The default is 1.
  uint32_t capacity;
  // Whether it stops only those who come down on it.
  TraceurBool one_way;
  // Whether it is climbed from grip to grip.
  TraceurBool grips;
  // Whether a door stays shut.
  TraceurBool locked;
  // Whether it is in play, as it is by default. To characters, one that is not is as if removed.
  TraceurBool enabled;
  // Scales acceleration and braking on it: 1 is ordinary ground, and 0.05 is ice.
  double friction;
  // The mass of a dynamic body in kilograms, or 0. Only those are given impulses.
  double mass;
  // The velocity at which its surface carries what stands on it, in its own space.
  struct TraceurVec3 conveyor;
  // How fast its surface carries what stands on it round its own axes, in degrees a second.
  struct TraceurVec3 spin;
  // The set of moves that may not use it.
  uint64_t forbid;
  // The game's own number, which comes with each contact and hit.
  uint64_t tag;
} TraceurBody;

// A change to a character's dials, its moves, or what it meets.
typedef struct TraceurModifier {
  // The size of this struct.
  uint32_t size;
  // A `TraceurModifierKind`, which says which other fields count.
  uint32_t kind;
  // The factor, the amount or the value.
  double value;
  // How long it lasts. With 0, until it is removed.
  double seconds;
  // A set of moves.
  uint64_t moves;
  // The key of a body or a character.
  uint64_t target;
  // The name of a dial.
  const char *dial;
} TraceurModifier;

// A character after the last step.
typedef struct TraceurCharacter {
  // The size of this struct.
  uint32_t size;
  // Any of the `TRACEUR_FLAG_` bits.
  uint32_t flags;
  // Its key.
  uint64_t key;
  // A `TraceurMode`.
  uint32_t mode;
  // The `TraceurMove` that is under way, or none.
  uint32_t move_id;
  // Its body's lowest point.
  struct TraceurVec3 position;
  // Its velocity in the world, with that of any platform or layer.
  struct TraceurVec3 velocity;
  // Its velocity relative to what it rides, which is what its legs show.
  struct TraceurVec3 relative_velocity;
  // The normal of the ground, or zero.
  struct TraceurVec3 ground_normal;
  // Where to draw its lowest point, at the frame's `alpha` and with steps eased.
  struct TraceurVec3 drawn_position;
  // Its up, at that time.
  struct TraceurVec3 up;
  // The way that it faces then, at right angles to `up`.
  struct TraceurVec3 facing;
  // Its height then, which is less in a crouch.
  double height;
  // Its radius.
  double radius;
  // How far a platform turned it in the last step, in degrees anticlockwise about up.
  double turn;
  // The key of the body that it stands on, holds or hangs from.
  uint64_t base;
  // The key of the body in its hands.
  uint64_t load;
} TraceurCharacter;

// Motion over whatever a character is doing. It collides, and leaves no speed behind. Start from `traceur_layer_defaults`.
typedef struct TraceurLayer {
  // The size of this struct.
  uint32_t size;
  // A `TraceurLayerKind`.
  uint32_t kind;
  // Its velocity, or its way.
  struct TraceurVec3 vector;
  // How long it lasts.
  double seconds;
  // The share of the held direction that counts meanwhile, from 0 to 1.
  double control;
  // The way from a lunge's start to its middle.
  struct TraceurVec3 via;
  // Whether the lunge bends through `via`.
  TraceurBool bends;
  // Up to 15 relative speeds of a lunge, at even times.
  const double *speeds;
  // How many of those there are. With none, its speed is even.
  size_t speed_count;
} TraceurLayer;

// Something that happened to a character. A move, reason or traversal that does not count is none, and any other such field is 0.
typedef struct TraceurEvent {
  // The size of this struct.
  uint32_t size;
  // A `TraceurEventKind`.
  uint32_t kind;
  // The character's key.
  uint64_t character;
  // A `TraceurMove`.
  uint32_t move_id;
  // A `TraceurReason`.
  uint32_t reason;
  // The `TraceurMode` before.
  uint32_t from;
  // The `TraceurMode` after.
  uint32_t to;
  // A `TraceurTraversal`.
  uint32_t traversal;
  // A count, or a move's own code.
  uint32_t code;
  // A button's bit.
  uint64_t button;
  // A body's key.
  uint64_t body;
  // That body's tag.
  uint64_t tag;
  // In metres a second.
  double speed;
  // In metres.
  double height;
  // What was found, in metres, seconds or degrees.
  double measured;
  // What was allowed or needed.
  double limit;
  // A depth, or a move's own value.
  double value;
} TraceurEvent;

// Something that a character touched in the last step, the ground included.
typedef struct TraceurContact {
  // The size of this struct.
  uint32_t size;
  // Whether `body` is another character.
  TraceurBool is_character;
  // The key of the character who touched it.
  uint64_t character;
  // The key of what was touched.
  uint64_t body;
  // Its tag.
  uint64_t tag;
  // Where.
  struct TraceurVec3 point;
  // The unit direction from there toward the character.
  struct TraceurVec3 normal;
} TraceurContact;

// A push on a body that has a mass, for a physics engine to apply.
typedef struct TraceurImpulse {
  // The size of this struct.
  uint32_t size;
  // The key of the character who pushes.
  uint64_t character;
  // The body's key.
  uint64_t body;
  // Where, in the world.
  struct TraceurVec3 point;
  // In newton-seconds.
  struct TraceurVec3 impulse;
} TraceurImpulse;

// A door, load, rope or level's platform that Traceur has moved. It stays listed for a second after it has stopped
// or been rolled back, unless the game moves it.
typedef struct TraceurMotion {
  // The size of this struct.
  uint32_t size;
  // The body's key.
  uint64_t body;
  // Its pose at the frame's `alpha`.
  struct TraceurPose pose;
  // The velocity to give it, if a physics engine has it too.
  struct TraceurVec3 velocity;
} TraceurMotion;

// The caller's arrays for the results of a step. One that is null is not wanted, and only its count is given.
typedef struct TraceurFrame {
  // The size of this struct.
  uint32_t size;
  // Every character, in the order in which they were added but for removals.
  struct TraceurCharacter *characters;
  // How many there is room for.
  size_t character_capacity;
  // How many there are.
  size_t character_count;
  // The last step's events: character by character, and each one's in order.
  struct TraceurEvent *events;
  // How many there is room for.
  size_t event_capacity;
  // How many there are.
  size_t event_count;
  // Its contacts, character by character.
  struct TraceurContact *contacts;
  // How many there is room for.
  size_t contact_capacity;
  // How many there are.
  size_t contact_count;
  // Its impulses, character by character.
  struct TraceurImpulse *impulses;
  // How many there is room for.
  size_t impulse_capacity;
  // How many there are.
  size_t impulse_count;
  // The bodies that it moved, in order of key.
  struct TraceurMotion *motions;
  // How many there is room for.
  size_t motion_capacity;
  // How many there are.
  size_t motion_count;
} TraceurFrame;

// A box along the axes.
typedef struct TraceurBounds {
  // The corner with the least coordinates.
  struct TraceurVec3 min;
  // The corner with the greatest.
  struct TraceurVec3 max;
} TraceurBounds;

// How a level file is read. All zeros is the format's own way.
typedef struct TraceurLevelOptions {
  // The size of this struct.
  uint32_t size;
  // A `TraceurAxis`.
  uint32_t up;
  // Metres for each of the file's units. With 0, it is 1, or 1/32 for a Quake map.
  double scale;
} TraceurLevelOptions;

// A file that is in memory.
typedef struct TraceurFile {
  // The size of this struct.
  uint32_t size;
  // Its name, whose extension gives its format.
  const char *name;
  // What it holds.
  const uint8_t *bytes;
  // How many bytes that is.
  size_t byte_count;
} TraceurFile;

// What a level says besides its bodies.
typedef struct TraceurLevelInfo {
  // The size of this struct.
  uint32_t size;
  // Whether it has a `start`.
  TraceurBool has_start;
  // Where a player's feet start.
  struct TraceurVec3 start;
  // The steps a second that it was made for.
  double tick_rate;
  // The height below which a player has fallen out of it, or minus infinity.
  double lowest;
  // How many stations it has.
  size_t station_count;
} TraceurLevelInfo;

// A named place in a scene.
typedef struct TraceurStation {
  // The size of this struct.
  uint32_t size;
  // Where the feet go.
  struct TraceurVec3 position;
  // The way to face, or zero.
  struct TraceurVec3 facing;
  // Its name. It lasts until this thread next asks for a text.
  const char *name;
} TraceurStation;

// What a move holds or crosses, and how far it has got.
typedef struct TraceurActivity {
  // The size of this struct.
  uint32_t size;
  // Whether `point` and `normal` count.
  TraceurBool has_target;
  // How long the move has lasted, in seconds.
  double time;
  // How long it will last, or 0 if it has no set end.
  double duration;
  // The speed of travel, relative to what is held or ridden.
  double speed;
  // What is held, run on or crossed.
  struct TraceurVec3 point;
  // The unit direction out of that.
  struct TraceurVec3 normal;
  // The height of an obstacle or a seat.
  double obstacle_height;
  // The side of a wall that is run on, or the way taken along one that is held: -1 is left, and 1 is right.
  double side;
  // The key of the clip to play, such as `shimmy`, which lasts as long as the process. It is null if no move is under way.
  const char *clip;
} TraceurActivity;

// How a camera follows its character. Start from `traceur_camera_defaults`.
typedef struct TraceurCamera {
  // The size of this struct.
  uint32_t size;
  // Whether it sees from the eyes. Then the rest does not count.
  TraceurBool first_person;
  // The boom's full length.
  double distance;
  // The space that is kept clear round the camera.
  double radius;
  // Poles and rails up to this wide are looked past.
  double sliver;
  // The time constant of easing back out, in seconds.
  double ease_time;
  // How many seconds ahead it looks, to ease in.
  double look_ahead;
} TraceurCamera;

// What a camera sees, and the directions to steer by.
typedef struct TraceurView {
  // The size of this struct.
  uint32_t size;
  // Where the camera is.
  struct TraceurVec3 position;
  // The unit direction that it points in. Where there is little room, this is not `look`.
  struct TraceurVec3 forward;
  // The top of the picture.
  struct TraceurVec3 up;
  // Where the player aims, for an input's `look`.
  struct TraceurVec3 look;
  // The movement for a stick that is pushed forward.
  struct TraceurVec3 ahead;
  // The movement for one that is pushed to the right.
  struct TraceurVec3 right;
} TraceurView;

// From when to when in a clip a hand or a foot is on the obstacle, in seconds. With both 0, it never is.
typedef struct TraceurTouch {
  // When it comes down.
  double from;
  // When it leaves.
  double to;
} TraceurTouch;

// What one of a game's clips was made for. All but its key and its duration may be 0.
typedef struct TraceurClip {
  // The size of this struct.
  uint32_t size;
  // How long it lasts, in seconds.
  double duration;
  // The speed at which it keeps pace with the ground. A rig measures that of a walk or a run.
  double speed;
  // Where the edge is that it was made for: right, up and forward of its origin.
  struct TraceurVec3 edge;
  // How deep the obstacle is that it crosses.
  double depth;
  // When the left hand is on that.
  struct TraceurTouch left_hand;
  // When the right hand is.
  struct TraceurTouch right_hand;
  // When the left foot is.
  struct TraceurTouch left_foot;
  // When the right foot is.
  struct TraceurTouch right_foot;
  // What it is played for, such as `run` or `vault`.
  const char *key;
} TraceurClip;

// Which clip to play, and how. Its texts last as long as the process.
typedef struct TraceurCue {
  // The size of this struct.
  uint32_t size;
  // Whether the clip repeats.
  TraceurBool looped;
  // The share of it that has played, from 0 to 1.
  double phase;
  // How many times its own speed to play it at.
  double rate;
  // The way to face: square to the obstacle, in a move that faces one.
  struct TraceurVec3 facing;
  // The way of travel, in degrees to the right of that.
  double direction;
  // How fast it turns to the right, in degrees a second.
  double turn_rate;
  // The level direction to lean in. Its length is the angle, in degrees.
  struct TraceurVec3 lean;
  // The obstacle's edge, or the point held.
  struct TraceurVec3 edge;
  // Where the clip's origin goes for the clip's edge to meet the real one.
  struct TraceurVec3 origin;
  // The obstacle's height.
  double height;
  // That height over the clip's.
  double warp;
  // How long ago the accent began, in seconds: 0 on its first step.
  double accent_time;
  // How hard a landing or a stop is, from 0 to 1.
  double accent_weight;
  // Whether `edge`, `origin`, `height` and `warp` count.
  TraceurBool has_obstacle;
  // The clip's key.
  const char *clip;
  // The key of a clip to play once over that, such as `land`; or null.
  const char *accent;
} TraceurCue;

// A leg and its foot.
typedef struct TraceurLeg {
  // The hip.
  struct TraceurVec3 hip;
  // The knee.
  struct TraceurVec3 knee;
  // The ankle.
  struct TraceurVec3 ankle;
  // The middle of the sole when it lies flat.
  struct TraceurVec3 sole;
  // The back of the sole.
  struct TraceurVec3 heel;
  // The front of the sole.
  struct TraceurVec3 toe;
  // The foot's up.
  struct TraceurVec3 normal;
  // Whether the foot is fixed to what it is on.
  TraceurBool planted;
} TraceurLeg;

// An arm, and what its hand reaches for.
typedef struct TraceurArm {
  // The shoulder.
  struct TraceurVec3 shoulder;
  // The elbow.
  struct TraceurVec3 elbow;
  // The middle of the palm.
  struct TraceurVec3 hand;
  // The point that it reaches for, as a target for an engine's own IK.
  struct TraceurVec3 hold;
  // The unit direction out of what is held.
  struct TraceurVec3 normal;
  // The unit direction from the wrist to the knuckles there.
  struct TraceurVec3 fingers;
  // How much to follow those three, from 0 to 1. With nothing to hold, they and this are 0.
  double weight;
} TraceurArm;

// The joints of a mannequin, in the world.
typedef struct TraceurFigure {
  // The size of this struct.
  uint32_t size;
  // Between the hips.
  struct TraceurVec3 pelvis;
  // Between the shoulders.
  struct TraceurVec3 neck;
  // The middle of the head.
  struct TraceurVec3 head;
  // The way that the face is turned.
  struct TraceurVec3 gaze;
  // The left leg.
  struct TraceurLeg left_leg;
  // The right leg.
  struct TraceurLeg right_leg;
  // The left arm.
  struct TraceurArm left_arm;
  // The right arm.
  struct TraceurArm right_arm;
} TraceurFigure;

// All within a radius of a line between two points. If those are one, it is a ball.
typedef struct TraceurCapsule {
  // The centre of one end.
  struct TraceurVec3 start;
  // The centre of the other.
  struct TraceurVec3 end;
  // Its radius.
  double radius;
} TraceurCapsule;

// Where a bone is in its parent's space.
typedef struct TraceurPlacement {
  // Its origin.
  struct TraceurVec3 translation;
  // Its rotation.
  struct TraceurQuat rotation;
  // Its scale along each of its own axes.
  struct TraceurVec3 scale;
} TraceurPlacement;

// A bone of a skeleton.
typedef struct TraceurBone {
  // The size of this struct.
  uint32_t size;
  // The index of its parent, or -1.
  int32_t parent;
  // Where it is at rest.
  struct TraceurPlacement rest;
  // What the rigger called it. Limbs are found by words such as `thigh`, `shin` and `foot`.
  const char *name;
} TraceurBone;

// One of a model's clips that has a usual name.
typedef struct TraceurClipChoice {
  // The size of this struct.
  uint32_t size;
  // The index of the clip's name.
  size_t index;
  // The key to play it for, which lasts as long as the process.
  const char *key;
} TraceurClipChoice;

// What a game asks of a character's rig, until it asks again. All zeros asks nothing.
typedef struct TraceurControls {
  // The size of this struct.
  uint32_t size;
  // Whether `look_at` counts.
  TraceurBool has_look_at;
  // A point for the head to turn to.
  struct TraceurVec3 look_at;
  // How much the spine, arms and head take the game's own animation whatever else plays, from 0 to 1.
  double upper_body;
  // Whether the game's own animation is shown where there is no clip, with its feet planted.
  TraceurBool own_pose;
  // Whether the left hand is kept off holds, as for a sword.
  TraceurBool left_hand_busy;
  // Whether the right hand is.
  TraceurBool right_hand_busy;
} TraceurControls;

// A move as data. Its fields are the keys of a `[[move]]` in a tuning file, and a null text is that key's default.
// Start from `traceur_move_data_defaults`.
typedef struct TraceurMoveData {
  // The size of this struct.
  uint32_t size;
  // Its number among a game's moves, from 0 to 43; or -1, for one that follows from its name. Saves hold it, so set it before shipping.
  int32_t id;
  // Whether it starts whenever a direction is held and its probe finds something.
  TraceurBool automatic;
  // Whether it starts and goes on during a stun.
  TraceurBool while_stunned;
  // Whether gravity leaves it alone.
  TraceurBool floats;
  // Whether `touch` counts.
  TraceurBool has_touch;
  // Whether `tag` counts.
  TraceurBool has_tag;
  // Whether `launch` counts.
  TraceurBool has_launch;
  // Standing on a surface with this tag starts it, or being in such a sensor.
  uint64_t touch;
  // The tag of the body that the probe `body` looks for.
  uint64_t tag;
  // Where it ends, in the axes of that body or of the target.
  struct TraceurVec3 spot;
  // A velocity that it ends with, in the axes of what it touched, or else as right, up and ahead.
  struct TraceurVec3 launch;
  // How long it lasts in seconds, unless it has a `speed`.
  double duration;
  // Its mean speed, or 0.
  double speed;
  // How far it goes with no probe, where 0 is as far as its path. For a gap, the longest.
  double distance;
  // How far from the body's surface its probe finds something.
  double reach;
  // The highest ledge that its probe finds.
  double max_height;
  // How far short of a body or a target it stops.
  double stop_short;
  // The body's height meanwhile, or 0.
  double height;
  // The body's radius meanwhile, or 0.
  double radius;
  // What it takes off its meter when it starts.
  double cost;
  // The seconds after it before it can start again.
  double cooldown;
  // Its name in events and dials, and its clip.
  const char *name;
  // The name of the button that starts it. A new name makes a new button, whose bit can depend on those
  // that came before it: `custom_0` to `custom_31` have fixed ones.
  const char *button;
  // Where it can start: `ground`, `air` or `any`.
  const char *from;
  // What it looks for: `none`, `gap`, `ledge`, `wall`, `body` or `target`.
  const char *probe;
  // Which way is ahead: `move`, `facing`, `back` or `look`.
  const char *direction;
  // What follows it: `run`, `stop`, `flight` or the name of a move.
  const char *ends_in;
  // The name of the meter that it costs. By default, the tuning's first.
  const char *meter;
  // The names of the moves that it may cut short.
  const char *const *interrupts;
  // How many of those there are.
  size_t interrupt_count;
  // Points to pass at even times, each as metres to the right, up and ahead.
  const struct TraceurVec3 *path;
  // How many of those there are.
  size_t path_count;
  // Up to 15 relative speeds, at even times.
  const double *speeds;
  // How many of those there are. With none, its speed is even.
  size_t speed_count;
  // What is in force while it lasts.
  const struct TraceurModifier *modifiers;
  // How many of those there are.
  size_t modifier_count;
} TraceurMoveData;

// A probe's answer.
typedef struct TraceurVerdict {
  // The size of this struct.
  uint32_t size;
  // Whether it could start.
  TraceurBool allowed;
  // If not: a `TraceurReason`.
  uint32_t reason;
  // If `traceur_probe_vault` allows it: a `TraceurTraversal`.
  uint32_t traversal;
  // If not: what was found, in metres, seconds or degrees.
  double measured;
  // If not: what was allowed or needed.
  double limit;
  // If so: the edge or the hold that it would use.
  struct TraceurVec3 point;
  // If so: how high that is.
  double height;
  // For people, such as `step: refused, too tall: 0.62 m > 0.50 m`. It lasts until this thread next asks for a text.
  const char *text;
} TraceurVerdict;

// What a ray or a sweep can meet. Start from `traceur_filter_defaults`.
typedef struct TraceurFilter {
  // The size of this struct.
  uint32_t size;
  // The solids on any of these layers.
  uint32_t bodies;
  // The characters whose `crowd.layers` dial has any of these.
  uint32_t characters;
  // Whether `except` counts.
  TraceurBool has_except;
  // The key of a character to pass through, such as the one who shoots.
  uint64_t except;
} TraceurFilter;

// What a ray or a sweep met.
typedef struct TraceurHit {
  // The size of this struct.
  uint32_t size;
  // Whether it met anything. If not, `fraction` is 1 and the rest 0.
  TraceurBool found;
  // The share of the motion that was free.
  double fraction;
  // The point touched.
  struct TraceurVec3 point;
  // The unit direction from there toward what was swept.
  struct TraceurVec3 normal;
  // The key of the body or the character.
  uint64_t body;
  // The body's tag.
  uint64_t tag;
  // Whether it is a character.
  TraceurBool is_character;
} TraceurHit;

// One shape of a compound.
typedef struct TraceurPart {
  // The size of this struct.
  uint32_t size;
  // Where it is in the compound's space.
  struct TraceurPose pose;
  // Any shape but a compound.
  struct TraceurShape *shape;
} TraceurPart;

// What a shape is made of, for drawing it. Its arrays last until the shape is freed.
typedef struct TraceurShapeInfo {
  // The size of this struct.
  uint32_t size;
  // A `TraceurShapeKind`.
  uint32_t kind;
  // Its bounds in its own space.
  struct TraceurBounds bounds;
  // A box's full size.
  struct TraceurVec3 extent;
  // The radius of a sphere, a capsule or a cylinder.
  double radius;
  // The full height of a capsule or a cylinder.
  double height;
  // A heightfield's spacing in X.
  double cell_x;
  // Its spacing in Z.
  double cell_z;
  // The corners of a hull or a mesh.
  const struct TraceurVec3 *vertices;
  // How many there are.
  size_t vertex_count;
  // Three indices for each of its triangles.
  const uint32_t *indices;
  // How many indices there are.
  size_t index_count;
  // A heightfield's samples, row after row.
  const double *heights;
  // How many are in a row.
  size_t columns;
  // How many rows there are.
  size_t rows;
} TraceurShapeInfo;

// What a character is asked to do, until it is given another input. All zeros stands still.
typedef struct TraceurInput {
  // The size of this struct.
  uint32_t size;
  // Whether `root_motion` counts.
  TraceurBool has_root_motion;
  // The character's key.
  uint64_t character;
  // A direction in the world. Its length scales the speed, and more than 1 counts as 1.
  struct TraceurVec3 movement;
  // Where it looks. Zero looks along `movement`.
  struct TraceurVec3 look;
  // The bits of the buttons that are held.
  uint64_t buttons;
  // The set of moves that may not start or go on.
  uint64_t disabled;
  // An animation's displacement in each step, which takes the place of `movement` on the ground and in the air.
  struct TraceurVec3 root_motion;
  // This character's own gravity, in place of the host's.
  struct TraceurVec3 gravity;
  // Whether `gravity` counts.
  TraceurBool has_gravity;
} TraceurInput;

// A dial, for a panel or an inspector. Its texts last as long as the process.
typedef struct TraceurDial {
  // The size of this struct.
  uint32_t size;
  // A `TraceurDialKind`.
  uint32_t kind;
  // Its value in this tuning.
  double value;
  // The least that it may be.
  double min;
  // The most.
  double max;
  // Its name, such as `walk.speed`.
  const char *name;
  // What it does.
  const char *description;
  // Its unit, which may be empty.
  const char *unit;
  // The names of its values from 0 up, with a space between each two, if it is a choice.
  const char *choices;
} TraceurDial;

// How fast a move, or a sprint, drains a meter.
typedef struct TraceurDrain {
  // The size of this struct.
  uint32_t size;
  // How much it takes each second.
  double rate;
  // The name of a move, or `sprint`.
  const char *name;
} TraceurDrain;

// An amount that moves spend, such as stamina. Start from `traceur_meter_defaults`.
typedef struct TraceurMeter {
  // The size of this struct.
  uint32_t size;
  // How much it holds, and starts with.
  double max;
  // How much comes back each second.
  double regain;
  // For how many seconds none comes back after some is spent.
  double delay;
  // Once it has run out, the share of `max` that must come back before it can be drained again.
  double recover;
  // Its name.
  const char *name;
  // What drains it.
  const struct TraceurDrain *drains;
  // How many of those there are.
  size_t drain_count;
} TraceurMeter;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Puts a character's lowest point at `position`, at rest, and ends any move.
TraceurStatus traceur_character_teleport(struct TraceurHost *host,
                                         uint64_t key,
                                         struct TraceurVec3 position);

// For a position that the game has written: nudges the character there and changes nothing else, or from 0.5 m on teleports it.
TraceurStatus traceur_character_place(struct TraceurHost *host,
                                      uint64_t key,
                                      struct TraceurVec3 position);

// Sets the velocity outright, and ends any move. The character leaves the ground if this lifts it.
TraceurStatus traceur_character_launch(struct TraceurHost *host,
                                       uint64_t key,
                                       struct TraceurVec3 velocity);

// Adds to the velocity, and ends any move.
TraceurStatus traceur_character_knock_back(struct TraceurHost *host,
                                           uint64_t key,
                                           struct TraceurVec3 velocity);

// Sets the character's own velocity, with no event, and ends no move.
TraceurStatus traceur_character_set_velocity(struct TraceurHost *host,
                                             uint64_t key,
                                             struct TraceurVec3 velocity);

// Turns a character to face a direction at once.
TraceurStatus traceur_character_face(struct TraceurHost *host,
                                     uint64_t key,
                                     struct TraceurVec3 direction);

// Has a character keep turning toward a spot, or with null, stop doing so.
TraceurStatus traceur_character_set_target(struct TraceurHost *host,
                                           uint64_t key,
                                           const struct TraceurSpot *spot);

// Asks for a move on the next step, as a press would. `spot` is where it is to go, or null.
TraceurStatus traceur_character_request(struct TraceurHost *host,
                                        uint64_t key,
                                        uint32_t move_id,
                                        const struct TraceurSpot *spot);

// Fills in an ordinary solid at the origin.
TraceurStatus traceur_body_defaults(struct TraceurBody *body);

// Adds a body under a key that no other body has.
TraceurStatus traceur_body_add(struct TraceurHost *host,
                               uint64_t key,
                               const struct TraceurShape *shape,
                               const struct TraceurBody *body);

// Adds a rope that hangs from `anchor` under the present gravity, and holds `capacity` characters.
TraceurStatus traceur_body_add_rope(struct TraceurHost *host,
                                    uint64_t key,
                                    struct TraceurVec3 anchor,
                                    double length,
                                    uint32_t capacity);

// Adds a bar between two points, which holds `capacity` characters.
TraceurStatus traceur_body_add_bar(struct TraceurHost *host,
                                   uint64_t key,
                                   struct TraceurVec3 from,
                                   struct TraceurVec3 to,
                                   uint32_t capacity);

// Removes a body.
TraceurStatus traceur_body_remove(struct TraceurHost *host, uint64_t key);

// Moves a body during the coming step, in which it carries its riders and pushes what is in its way. Of several calls, the last counts.
TraceurStatus traceur_body_move(struct TraceurHost *host,
                                uint64_t key,
                                struct TraceurPose pose);

// Puts a body somewhere else at once. It carries and pushes nothing.
TraceurStatus traceur_body_teleport(struct TraceurHost *host,
                                    uint64_t key,
                                    struct TraceurPose pose);

// Gives all about a body but its shape.
TraceurStatus traceur_body_get(const struct TraceurHost *host,
                               uint64_t key,
                               struct TraceurBody *body);

// Changes all about a body but its shape, its pose and its modifiers.
TraceurStatus traceur_body_set(struct TraceurHost *host,
                               uint64_t key,
                               const struct TraceurBody *body);

// Sets what a body does to whoever stands on it, holds it or is inside it. A modifier's `seconds` are how long it outlasts that.
TraceurStatus traceur_body_set_modifiers(struct TraceurHost *host,
                                         uint64_t key,
                                         const struct TraceurModifier *modifiers,
                                         size_t count);

// Gives a body another shape.
TraceurStatus traceur_body_set_shape(struct TraceurHost *host,
                                     uint64_t key,
                                     const struct TraceurShape *shape);

// Gives a body's shape, for the caller to free.
TraceurStatus traceur_body_shape(const struct TraceurHost *host,
                                 uint64_t key,
                                 struct TraceurShape **shape);

// Lists the keys of the bodies that are in play.
TraceurStatus traceur_host_bodies(const struct TraceurHost *host,
                                  uint64_t *keys,
                                  size_t capacity,
                                  size_t *count);

// Why this thread's last failed call failed, in UTF-8. It lasts until the next one fails, and is never null.
const char *traceur_error_message(void);

// The library's release, such as `0.1.1`.
const char *traceur_version(void);

// Adds a character with its lowest point at `position`, under a key that no other character has. A null tuning is the default one.
TraceurStatus traceur_character_add(struct TraceurHost *host,
                                    uint64_t key,
                                    const struct TraceurTuning *tuning,
                                    struct TraceurVec3 position);

// Removes a character. The last one takes its place in a frame's order.
TraceurStatus traceur_character_remove(struct TraceurHost *host, uint64_t key);

// Gives a character another tuning, or with null the default one. A change of size waits for room.
TraceurStatus traceur_character_set_tuning(struct TraceurHost *host,
                                           uint64_t key,
                                           const struct TraceurTuning *tuning);

// Gives one character, drawn `alpha` of the way (0 to 1) through the last step. `traceur_host_read` gives all at once.
TraceurStatus traceur_character_get(const struct TraceurHost *host,
                                    uint64_t key,
                                    double alpha,
                                    struct TraceurCharacter *character);

// Lists the keys of the sensors and the water that a character is in.
TraceurStatus traceur_character_sensors(const struct TraceurHost *host,
                                        uint64_t key,
                                        uint64_t *keys,
                                        size_t capacity,
                                        size_t *count);

// Says why the last step left a character as it was, or gives null. The text lasts until this thread next asks for a text.
TraceurStatus traceur_character_fault(const struct TraceurHost *host,
                                      uint64_t key,
                                      const char **text);

// Has a character sit out every step until what it stands on or holds is in the host, as after `traceur_host_load`; or ends that.
TraceurStatus traceur_character_set_waiting(struct TraceurHost *host,
                                            uint64_t key,
                                            TraceurBool waits);

// Sets a dial for this character alone. It is a modifier under the dial's name.
TraceurStatus traceur_character_set_dial(struct TraceurHost *host,
                                         uint64_t key,
                                         const char *dial,
                                         double value);

// Gives a dial as this character has it now, under its modifiers.
TraceurStatus traceur_character_dial(const struct TraceurHost *host,
                                     uint64_t key,
                                     const char *dial,
                                     double *value);

// Starts modifiers from the next step on, in place of any that have this `name`. Those with an empty one stack. There is room for 16.
TraceurStatus traceur_character_modify(struct TraceurHost *host,
                                       uint64_t key,
                                       const char *name,
                                       const struct TraceurModifier *modifiers,
                                       size_t count);

// Fills in a layer of a `TraceurLayerKind`, with the control that is usual for that.
TraceurStatus traceur_layer_defaults(uint32_t kind, struct TraceurLayer *layer);

// Starts a layer on the next step, in place of any that has this `name`. Those with an empty one stack. There is room for four.
TraceurStatus traceur_character_add_layer(struct TraceurHost *host,
                                          uint64_t key,
                                          const char *name,
                                          const struct TraceurLayer *layer);

// Ends the modifiers and the layers that have this name.
TraceurStatus traceur_character_remove_effect(struct TraceurHost *host,
                                              uint64_t key,
                                              const char *name);

// Gives the seconds until the last modifier or layer with this name ends: 0 if there is none, and infinity if it has no end.
TraceurStatus traceur_character_time_left(const struct TraceurHost *host,
                                          uint64_t key,
                                          const char *name,
                                          double *seconds);

// Stuns a character: movement and buttons do nothing, and any hold is lost.
TraceurStatus traceur_character_stun(struct TraceurHost *host, uint64_t key, double seconds);

// Ends a stun early.
TraceurStatus traceur_character_end_stun(struct TraceurHost *host, uint64_t key);

// Gives what a meter has left.
TraceurStatus traceur_character_meter(const struct TraceurHost *host,
                                      uint64_t key,
                                      const char *name,
                                      double *left);

// Takes an amount off a meter, or all that it has. One below zero refills it. The character must have had a step.
TraceurStatus traceur_character_spend(struct TraceurHost *host,
                                      uint64_t key,
                                      const char *name,
                                      double amount);

// Gives an event in words, such as `landed at 6.2 m/s from 2.00 m`. The wording may change. It lasts until this thread next asks for a text.
TraceurStatus traceur_event_text(const struct TraceurEvent *event,
                                 const char **text);

// Reads the results of the last step, drawn `alpha` of the way (0 to 1) through it. It can be called any number of times.
// If an array is too short, only the counts are written: make room, and call again.
TraceurStatus traceur_host_read(const struct TraceurHost *host,
                                double alpha,
                                struct TraceurFrame *frame);

// Gives how many handles have been made and not freed, for finding a leak: a leak checker takes those to be in use.
TraceurStatus traceur_handle_count(size_t *count);

// Makes an empty host, with Earth's gravity along -Y. It moves doors, loads and ropes itself.
TraceurStatus traceur_host_new(struct TraceurHost **host);

// Makes an empty host whose bodies are copies of a physics engine's. That engine moves the ropes and the bodies
// that have a mass, and is given a frame's impulses and the poses of the doors and carried loads.
TraceurStatus traceur_host_for_engine(struct TraceurHost **host);

// Frees a host, with its bodies and characters.
TraceurStatus traceur_host_free(struct TraceurHost *host);

// Sets gravity to the same acceleration everywhere, in metres a second squared.
TraceurStatus traceur_host_set_gravity(struct TraceurHost *host, struct TraceurVec3 acceleration);

// Sets gravity toward a point, as on a planet. A negative `strength` pushes away.
TraceurStatus traceur_host_set_gravity_toward(struct TraceurHost *host,
                                              struct TraceurVec3 point,
                                              double strength);

// Names all the regions that are not loaded yet. A character who is about to enter one waits.
TraceurStatus traceur_host_set_unloaded(struct TraceurHost *host,
                                        const struct TraceurBounds *regions,
                                        size_t count);

// Moves the origin to `by`, which is taken off every position. Every move goes on. A host that was made from a level cannot do this.
TraceurStatus traceur_host_shift_origin(struct TraceurHost *host,
                                        struct TraceurVec3 by);

// Reads a level from the disk. The path is UTF-8 on every platform, and `options` may be null.
TraceurStatus traceur_level_open(const char *path,
                                 const struct TraceurLevelOptions *options,
                                 struct TraceurLevel **level);

// Reads a level from memory. The first file is the level, and the others are those that it names. `options` may be null.
TraceurStatus traceur_level_read(const struct TraceurFile *files,
                                 size_t count,
                                 const struct TraceurLevelOptions *options,
                                 struct TraceurLevel **level);

// Gives the built-in course, which has a station for every move.
TraceurStatus traceur_level_course(struct TraceurLevel **level);

// Frees a level. Hosts that were made from it go on.
TraceurStatus traceur_level_free(struct TraceurLevel *level);

// Gives what a level says besides its bodies.
TraceurStatus traceur_level_info(const struct TraceurLevel *level, struct TraceurLevelInfo *info);

// Gives one of a level's stations.
TraceurStatus traceur_level_station(const struct TraceurLevel *level,
                                    size_t index,
                                    struct TraceurStation *station);

// Gives a copy of a scene's tuning, for the caller to free.
TraceurStatus traceur_level_tuning(const struct TraceurLevel *level, struct TraceurTuning **tuning);

// Makes a host of a level, with no character. Each step moves the level's platforms, and has its teleporters and jump pads work.
// The level's bodies take the keys from 0 up, so get those of the game's own bodies from `traceur_key`.
TraceurStatus traceur_host_from_level(const struct TraceurLevel *level,
                                      struct TraceurHost **host);

// Sets the dials, and adds the moves and meters, that the text of a tuning file names.
TraceurStatus traceur_tuning_apply(struct TraceurTuning *tuning, const char *text);

// Gives a tuning as the text of a file, which lasts until this thread next asks for a text.
TraceurStatus traceur_tuning_text(const struct TraceurTuning *tuning, const char **text);

// Gives the move that a character is in, or else the one that has its hands, such as carrying.
TraceurStatus traceur_character_activity(const struct TraceurHost *host,
                                         uint64_t key,
                                         struct TraceurActivity *activity);

// Lists the corners of the rope or the grapple's line that a character hangs from, from its top down to its hands. There are at most eight.
TraceurStatus traceur_character_line(const struct TraceurHost *host,
                                     uint64_t key,
                                     struct TraceurVec3 *points,
                                     size_t capacity,
                                     size_t *count);

// Fills in a chase camera on a boom of 4 m.
TraceurStatus traceur_camera_defaults(struct TraceurCamera *camera);

// Gives a character a camera, or changes the one that it has, or with null takes it away. A new one looks the way that it faces.
TraceurStatus traceur_camera_set(struct TraceurHost *host,
                                 uint64_t key,
                                 const struct TraceurCamera *camera);

// Turns a character's camera to the right and then up, in degrees, short of straight up or down.
TraceurStatus traceur_camera_turn(struct TraceurHost *host, uint64_t key, double right, double up);

// Has a character's camera look along a direction.
TraceurStatus traceur_camera_look(struct TraceurHost *host,
                                  uint64_t key,
                                  struct TraceurVec3 direction);

// Gives the view of a character's camera, `alpha` of the way (0 to 1) through the last step.
TraceurStatus traceur_camera_view(const struct TraceurHost *host,
                                  uint64_t key,
                                  double alpha,
                                  struct TraceurView *view);

// Has each step say which of these clips a character should play. One that is not described is taken to last a second.
TraceurStatus traceur_character_set_clips(struct TraceurHost *host,
                                          uint64_t key,
                                          const struct TraceurClip *clips,
                                          size_t count);

// Gives the last step's cue, for those clips or else for the character's rig.
TraceurStatus traceur_character_cue(const struct TraceurHost *host,
                                    uint64_t key,
                                    struct TraceurCue *cue);

// Has each step pose a mannequin for a character, or stop doing so.
TraceurStatus traceur_character_set_figure(struct TraceurHost *host,
                                           uint64_t key,
                                           TraceurBool is_on);

// Gives that mannequin, `alpha` of the way (0 to 1) through the last step.
TraceurStatus traceur_character_figure(const struct TraceurHost *host,
                                       uint64_t key,
                                       double alpha,
                                       struct TraceurFigure *figure);

// Gives it as capsules to draw: five for the left side, five for the right, then the hips, shoulders, trunk, head, chest, neck and brow.
// Later releases may add more.
TraceurStatus traceur_character_capsules(const struct TraceurHost *host,
                                         uint64_t key,
                                         double alpha,
                                         struct TraceurCapsule *capsules,
                                         size_t capacity,
                                         size_t *count);

// Makes a rig with no clips, which follows the mannequin. At rest the model must be in metres, stand on its origin and face +Z.
// `legs` and `arms` are null, or for limbs with unusual names, six names each: the left's upper bone, lower bone and end, then the right's.
TraceurStatus traceur_rig_new(const struct TraceurBone *bones,
                              size_t count,
                              const char *const *legs,
                              const char *const *arms,
                              struct TraceurRig **rig);

// Frees a rig. Characters that have it keep it.
TraceurStatus traceur_rig_free(struct TraceurRig *rig);

// Adds a clip from two or more frames at even times, from its start to its end. Each frame has a placement for every bone, and `count` is of all.
TraceurStatus traceur_rig_add_clip(struct TraceurRig *rig,
                                   const struct TraceurClip *clip,
                                   const struct TraceurPlacement *frames,
                                   size_t count);

// Says whether a rig ever poses a bone. An engine should leave the others alone.
TraceurStatus traceur_rig_moves(const struct TraceurRig *rig, size_t bone, TraceurBool *moves);

// Picks from the names of a model's clips, such as `Jog_Fwd_Loop`, the one to play for each key.
TraceurStatus traceur_usual_clips(const char *const *names,
                                  size_t name_count,
                                  struct TraceurClipChoice *choices,
                                  size_t capacity,
                                  size_t *count);

// Has each step pose a rig for a character, or with null stop doing so.
TraceurStatus traceur_character_set_rig(struct TraceurHost *host,
                                        uint64_t key,
                                        const struct TraceurRig *rig);

// Sets what is asked of that rig.
TraceurStatus traceur_character_set_controls(struct TraceurHost *host,
                                             uint64_t key,
                                             const struct TraceurControls *controls);

// Gives each of the rig's `count` bones in its parent's space, `alpha` of the way (0 to 1) through the last step. One with no parent is in the world.
// `live` is null, or the bones as an engine's own animation has left them, with the model where the character is drawn:
// then all above the pelvis in the tree stay as they are there. `planted` is null, or gets 1 for a fixed left foot plus 2 for a right.
TraceurStatus traceur_character_pose(struct TraceurHost *host,
                                     uint64_t key,
                                     double alpha,
                                     const struct TraceurPlacement *live,
                                     struct TraceurPlacement *bones,
                                     size_t count,
                                     uint32_t *planted);

// Fills in a move that has no name yet, starts only when it is requested, and is over at once.
TraceurStatus traceur_move_data_defaults(struct TraceurMoveData *data);

// Adds a move, in place of any of its name, and gives its `TraceurMove`, which is 20 more than its `id`. Its name and its button's last as
// long as the process, which has room for 44 and 32.
TraceurStatus traceur_tuning_add_move(struct TraceurTuning *tuning,
                                      const struct TraceurMoveData *data,
                                      uint32_t *move_id);

// Gives the key for a name: its 64-bit FNV-1a hash, which is the same on every platform and in every release.
TraceurStatus traceur_key(const char *name,
                          uint64_t *key);

// Gives the name that files and traces have for a number. `kind` is a `TraceurNameKind`. The text lasts as long as the process.
TraceurStatus traceur_name(uint32_t kind,
                           uint64_t number,
                           const char **name);

// Gives the number for a name, such as the bit of the button of a move that is data. `kind` is a `TraceurNameKind`.
TraceurStatus traceur_number(uint32_t kind,
                             const char *name,
                             uint64_t *number);

// Says whether what lies ahead, in the direction held or else faced, would be stepped onto.
TraceurStatus traceur_probe_step(const struct TraceurHost *host,
                                 uint64_t key,
                                 struct TraceurVerdict *verdict);

// Says what a jump press would do about the obstacle ahead.
TraceurStatus traceur_probe_vault(const struct TraceurHost *host,
                                  uint64_t key,
                                  struct TraceurVerdict *verdict);

// Says whether a `TraceurMove` could start now if it were asked for.
TraceurStatus traceur_probe_move(const struct TraceurHost *host,
                                 uint64_t key,
                                 uint32_t move_id,
                                 struct TraceurVerdict *verdict);

// Fills in a filter that lets everything be met.
TraceurStatus traceur_filter_defaults(struct TraceurFilter *filter);

// Finds the first solid or character on the way from `from` to `from + motion`. A null filter lets everything be met.
TraceurStatus traceur_host_ray(const struct TraceurHost *host,
                               struct TraceurVec3 from,
                               struct TraceurVec3 motion,
                               const struct TraceurFilter *filter,
                               struct TraceurHit *hit);

// As `traceur_host_ray`, for a ball or a capsule.
TraceurStatus traceur_host_sweep(const struct TraceurHost *host,
                                 struct TraceurCapsule capsule,
                                 struct TraceurVec3 motion,
                                 const struct TraceurFilter *filter,
                                 struct TraceurHit *hit);

// Finds the nearest place to `around`, no further than `within` (up to 50 m), where a character could stand. With none, `place` is `around`.
TraceurStatus traceur_character_free_place(const struct TraceurHost *host,
                                           uint64_t key,
                                           struct TraceurVec3 around,
                                           double within,
                                           TraceurBool *found,
                                           struct TraceurVec3 *place);

// Saves a host as it is now. Call it between a step and the next move of a body.
TraceurStatus traceur_host_save(const struct TraceurHost *host, struct TraceurSave **save);

// Rolls back to a save. Characters who have come since are removed, and unless it came from bytes, the others get back their tunings
// and inputs. One who was removed comes back with no camera, figure or rig. Bodies that were added, removed or reshaped stay so.
TraceurStatus traceur_host_restore(struct TraceurHost *host,
                                   const struct TraceurSave *save);

// Resumes a saved game. A body that is not there yet is put where it was as soon as it is added, and whoever stood on it waits.
TraceurStatus traceur_host_load(struct TraceurHost *host,
                                const struct TraceurSave *save);

// Frees a save.
TraceurStatus traceur_save_free(struct TraceurSave *save);

// Gives a save as bytes that every later release reads. They hold no shape, tuning or input.
TraceurStatus traceur_save_to_bytes(const struct TraceurSave *save,
                                    uint8_t *bytes,
                                    size_t capacity,
                                    size_t *count);

// Reads such bytes. Add each of `traceur_save_characters` to a host before it restores or loads this.
TraceurStatus traceur_save_from_bytes(const uint8_t *bytes,
                                      size_t count,
                                      struct TraceurSave **save);

// Lists the keys of a save's characters.
TraceurStatus traceur_save_characters(const struct TraceurSave *save,
                                      uint64_t *keys,
                                      size_t capacity,
                                      size_t *count);

// Gives one character's whole state as bytes, in the middle of a move too: for a server to send, say.
TraceurStatus traceur_character_state(const struct TraceurHost *host,
                                      uint64_t key,
                                      uint8_t *bytes,
                                      size_t capacity,
                                      size_t *count);

// Replaces a character's state with such bytes. Its tuning and its input stay.
TraceurStatus traceur_character_set_state(struct TraceurHost *host,
                                          uint64_t key,
                                          const uint8_t *bytes,
                                          size_t count);

// Gives a hash of a character's whole state, which is the same on every platform. Compare it to detect a desync.
TraceurStatus traceur_character_digest(const struct TraceurHost *host,
                                       uint64_t key,
                                       uint64_t *digest);

// Makes a box of this full size, centred on its origin.
TraceurStatus traceur_shape_box(struct TraceurVec3 extent, struct TraceurShape **shape);

// Makes a ball.
TraceurStatus traceur_shape_sphere(double radius, struct TraceurShape **shape);

// Makes a capsule along Y, centred on its origin. `height` is from tip to tip.
TraceurStatus traceur_shape_capsule(double radius, double height, struct TraceurShape **shape);

// Makes a cylinder along Y, centred on its origin.
TraceurStatus traceur_shape_cylinder(double radius, double height, struct TraceurShape **shape);

// Makes the convex hull of some points.
TraceurStatus traceur_shape_hull(const struct TraceurVec3 *points,
                                 size_t count,
                                 struct TraceurShape **shape);

// Makes a mesh, with three indices for each triangle. Winding does not matter. The arrays are copied.
TraceurStatus traceur_shape_mesh(const struct TraceurVec3 *vertices,
                                 size_t vertex_count,
                                 const uint32_t *indices,
                                 size_t index_count,
                                 struct TraceurShape **shape);

// Makes a grid of heights along Y, centred on its origin in X and Z. The rows go from -Z to +Z, and each from -X to +X.
TraceurStatus traceur_shape_heightfield(const double *heights,
                                        size_t columns,
                                        size_t rows,
                                        double cell_x,
                                        double cell_z,
                                        struct TraceurShape **shape);

// Makes one shape of many, which then move as one body.
TraceurStatus traceur_shape_compound(const struct TraceurPart *parts,
                                     size_t count,
                                     struct TraceurShape **shape);

// Lists a compound's parts, each with a new shape for the caller to free. Any other shape has none.
TraceurStatus traceur_shape_parts(const struct TraceurShape *shape,
                                  struct TraceurPart *parts,
                                  size_t capacity,
                                  size_t *count);

// Says what a shape is made of.
TraceurStatus traceur_shape_info(const struct TraceurShape *shape, struct TraceurShapeInfo *info);

// Frees a shape. Bodies that have it keep it.
TraceurStatus traceur_shape_free(struct TraceurShape *shape);

// Gives characters their inputs, and moves every character and thing through `dt` seconds (0.0001 to 1). Move the bodies first.
// A character with no input here keeps its last. If any input is bad, nothing is stepped.
TraceurStatus traceur_host_step(struct TraceurHost *host,
                                double dt,
                                const struct TraceurInput *inputs,
                                size_t count);

// As `traceur_host_step`, for a step that is played again after a rollback: figures, rigs and cameras are left as they are.
TraceurStatus traceur_host_replay(struct TraceurHost *host,
                                  double dt,
                                  const struct TraceurInput *inputs,
                                  size_t count);

// Makes a tuning with the default dials, and every move on.
TraceurStatus traceur_tuning_new(struct TraceurTuning **tuning);

// Makes a copy of a tuning.
TraceurStatus traceur_tuning_clone(const struct TraceurTuning *tuning, struct TraceurTuning **copy);

// Frees a tuning.
TraceurStatus traceur_tuning_free(struct TraceurTuning *tuning);

// Sets a dial by its name, such as `walk.speed`. Dials are checked against each other when a character takes them.
TraceurStatus traceur_tuning_set(struct TraceurTuning *tuning,
                                 const char *dial,
                                 double value);

// Gives a dial's value.
TraceurStatus traceur_tuning_get(const struct TraceurTuning *tuning,
                                 const char *dial,
                                 double *value);

// Lists every dial, with those of its moves that are data.
TraceurStatus traceur_tuning_dials(const struct TraceurTuning *tuning,
                                   struct TraceurDial *dials,
                                   size_t capacity,
                                   size_t *count);

// Sets which moves are on: those of a set, which may be a complement such as `~(1ull << TRACEUR_MOVE_VAULT)`.
TraceurStatus traceur_tuning_set_moves(struct TraceurTuning *tuning,
                                       uint64_t moves);

// Gives the set of moves that are on.
TraceurStatus traceur_tuning_moves(const struct TraceurTuning *tuning, uint64_t *moves);

// Fills in a meter of 100 named `stamina`, which nothing drains.
TraceurStatus traceur_meter_defaults(struct TraceurMeter *meter);

// Adds a meter, in place of any of its name. There is room for four. Add the moves that drain it first.
TraceurStatus traceur_tuning_add_meter(struct TraceurTuning *tuning,
                                       const struct TraceurMeter *meter);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TRACEUR_H */
