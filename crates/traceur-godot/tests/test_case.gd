class_name TestCase
extends Builder
## A level to test in, with the means to wait and to check.

## The gap that a character keeps from what it touches, in metres.
const SKIN: float = 0.005
const RADIUS: float = 0.3
const MILLIMETRE: float = 0.001

var error_log: ErrorLog
var faults: Array[String] = []
var checks: int = 0


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		faults.append(what)


func check_equal(found: Variant, wanted: Variant, what: String) -> void:
	var same: bool = found == wanted
	check(same, "%s is %s, not %s" % [what, found, wanted])


func check_near(found: float, wanted: float, within: float, what: String) -> void:
	check(absf(found - wanted) <= within, "%s is %.5f, not %.5f" % [what, found, wanted])


## Checks that exactly one error has been logged since the last, and that it holds all these words.
func check_error(words: Array[String]) -> void:
	var logged: Array[String] = error_log.errors
	var matches: bool = logged.size() == 1 and words.all(logged[0].contains)
	check(matches, "wanted one error with %s, got %s" % [words, logged])
	if matches:
		print("expected: ", logged[0].get_slice(" (", 0))
	logged.clear()


## Jolt has no unevenly scaled round shapes, and says so.
func excuse_jolt() -> void:
	for error: String in error_log.errors.duplicate():
		if error.contains("not supported by Jolt Physics"):
			print("expected: ", error.get_slice(" '", 0))
			error_log.errors.erase(error)


func check_stands_at(hero: TraceurCharacter, height: float, what: String) -> void:
	check_equal(hero.get_mode(), &"ground", "the mode on " + what)
	check_near(hero.position.y, height + SKIN, MILLIMETRE, "the height on " + what)


## Walks from the origin along +X for 1.5 s, and checks where a wall's face stopped that.
func check_stopped_by(hero: TraceurCharacter, face: float, what: String) -> void:
	check_near(await walk(hero), face - RADIUS - SKIN, MILLIMETRE, "the stop at " + what)


func check_unhindered(hero: TraceurCharacter, what: String) -> void:
	var reached: float = await walk(hero)
	check(reached > 5.5, "%s held it to %.2f m" % [what, reached])


func walk(hero: TraceurCharacter) -> float:
	hero.teleport(Vector3.ZERO)
	hero.movement = Vector3.RIGHT
	await seconds(1.5)
	hero.movement = Vector3.ZERO
	return hero.position.x


## Returns at the start of a physics frame, before anything has moved in it.
func ticks(count: int) -> void:
	for tick: int in count:
		await get_tree().physics_frame


func seconds(time: float) -> void:
	await ticks(roundi(time * Engine.physics_ticks_per_second))


func set_tick_rate(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	await get_tree().process_frame
	await ticks(1)


## Gives a list that grows by the arguments of each emission.
func record(emitted: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	emitted.connect(_keep.bind(emissions))
	return emissions


func _keep(...arguments: Array) -> void:
	var emissions: Array[Array] = arguments.pop_back()
	emissions.append(arguments)
