extends TestCase
## Landing on, standing on, jumping off and walking into rigid bodies, from 0.1 kg to 10 t. All the
## cases of a test play at once, each in a place of its own.

enum Held { HOVERS, FALLS, RESTS }

const MASSES: Array[float] = [0.1, 1.0, 10.0, 100.0, 1000.0, 10000.0]
## From the middle of a crate to a place near its edge, in metres.
const EDGE: float = 0.6
## How high a crate that does not rest starts, in metres: to be landed on, and to be walked into.
const ALOFT: float = 3.0
const KNEE_HIGH: float = 0.4

const GRAVITY: float = 9.8
const LANDING: float = 6.0
## The default dials' walk, in m/s, and jump, in metres.
const WALK: float = 4.0
const JUMP: float = 1.1

## Speed that a solver may add as it parts what overlaps, in m/s.
const SPARE_SPEED: float = 1.0
## Height that a jump may gain from a crate that is still settling, in metres.
const SPARE_HEIGHT: float = 0.1
## How far a resting crate may shift under the feet, in metres. Jolt lets it sink by 0.02.
const STAYS_PUT: float = 0.03

var _cases: Array[Case] = []
var _time: float = 0.0


## One crate and one character, with the worst that has been seen of them.
class Case:
	var title: String
	var held: Held
	var off: float
	var start: Vector3
	var crate: RigidBody3D
	var hero: TraceurCharacter
	var touched: bool = false
	## Speeds beyond the bound.
	var crate_excess: float = 0.0
	var hero_excess: float = 0.0
	var lowest_crate: float = INF
	var crate_shift: float = 0.0
	var jumped_from: float = 0.0
	var highest_feet: float = 0.0

	func watch(most: float) -> void:
		for contact: Dictionary in hero.get_contacts():
			touched = touched or contact["collider"] == crate
		crate_excess = maxf(crate_excess, crate.linear_velocity.length() - most)
		hero_excess = maxf(hero_excess, hero.get_velocity().length() - most)
		lowest_crate = minf(lowest_crate, crate.position.y)
		crate_shift = maxf(crate_shift, crate.position.distance_to(start))
		highest_feet = maxf(highest_feet, hero.position.y)


func test_landing_gives_no_more_speed_than_it_had() -> void:
	_land()
	await _play(90, _after_landing)
	_check_resting_crates_stayed()
	_conclude()


func test_standing_gives_no_more_speed_than_gravity() -> void:
	_add_crates(ALOFT)
	for case: Case in _cases:
		case.hero = add_hero(case.start + Vector3(case.off, 0.5, 0))
	await _play(150, func(held: Held) -> float: return 0.0 if held == Held.RESTS else _fallen())
	_check_resting_crates_stayed()
	_conclude()


func test_a_jump_off_is_no_higher_than_any_other() -> void:
	# A crate that has been landed on may swing from tick to tick, so two neighbours are tried.
	for wait: int in [5, 6, 20]:
		_land()
		await _play(wait, _after_landing)
		for case: Case in _cases:
			case.jumped_from = case.hero.position.y
			case.highest_feet = case.jumped_from
			case.hero.hold_jump = true
		await _play(45, _after_landing)
		for case: Case in _cases:
			var rise: float = case.highest_feet - case.jumped_from
			var least: float = JUMP - SPARE_HEIGHT if case.held == Held.RESTS else 0.0
			var what: String = "%s: rose %.2f m, from tick %d" % [case.title, rise, wait]
			check(least <= rise and rise <= JUMP + SPARE_HEIGHT, what)
		_conclude()


func test_a_crate_that_is_walked_into_does_not_outrun_the_walk() -> void:
	_add_crates(KNEE_HIGH)
	for case: Case in _cases:
		case.hero = add_hero(Vector3(case.start.x - 1.4, 0, case.start.z + case.off))
		case.hero.movement = Vector3.RIGHT
	var dropped: float = sqrt(WALK * WALK + 2.0 * GRAVITY * KNEE_HIGH)
	await _play(90, func(held: Held) -> float: return dropped if held == Held.FALLS else WALK)
	_conclude()


func _add_crates(aloft: float) -> void:
	add_floor()
	for held: Held in Held.values():
		for off: float in [0.0, EDGE]:
			for mass: float in MASSES:
				var case: Case = Case.new()
				var place: Vector3 = Vector3(_cases.size() % 6, 0, floorf(_cases.size() / 6.0))
				var up: float = 0.0 if held == Held.RESTS else aloft
				case.title = "%s kg, %s, %s m off its middle" % [mass, Held.keys()[held], off]
				case.held = held
				case.off = off
				case.crate = add_crate(place * 25.0 + Vector3(-62.5, up, -62.5), mass)
				case.crate.gravity_scale = 0.0 if held == Held.HOVERS else 1.0
				case.start = case.crate.position
				_cases.append(case)


func _land() -> void:
	_add_crates(ALOFT)
	for case: Case in _cases:
		case.hero = add_hero(case.start + Vector3(case.off, 0.65, 0))
		case.hero.launch(Vector3.DOWN * LANDING)


func _fallen() -> float:
	return GRAVITY * _time


func _after_landing(_held: Held) -> float:
	return LANDING + _fallen()


## The bound gives the most speed that a case may have now.
func _play(count: int, bound: Callable) -> void:
	for tick: int in count:
		await ticks(1)
		_time += 1.0 / Engine.physics_ticks_per_second
		for case: Case in _cases:
			var most: float = bound.call(case.held)
			case.watch(most)


func _check_resting_crates_stayed() -> void:
	for case: Case in _cases:
		if case.held == Held.RESTS:
			var feet: float = case.hero.position.y
			var stayed: bool = maxf(case.crate_shift, absf(feet - 1.0 - SKIN)) <= STAYS_PUT
			var found: Array = [case.title, case.crate_shift, feet]
			check(stayed, "%s: crate moved %.3f m, feet at %.3f m" % found)


## Checks what must hold of every case, and empties the level.
func _conclude() -> void:
	for case: Case in _cases:
		var title: String = case.title
		check(case.touched, title + ": they never met")
		check(case.crate.position.is_finite(), title + ": the crate is nowhere")
		var excess: float = case.crate_excess
		check(excess <= SPARE_SPEED, "%s: crate %.1f m/s too fast" % [title, excess])
		excess = case.hero_excess
		check(excess <= SPARE_SPEED, "%s: character %.1f m/s too fast" % [title, excess])
		var lowest: float = case.lowest_crate
		check(lowest > 0.0, "%s: crate through the floor, to %.1f m" % [title, lowest])
	_cases.clear()
	_time = 0.0
	clear()
