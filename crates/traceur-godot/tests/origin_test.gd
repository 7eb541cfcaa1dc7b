extends TestCase
## Shifting the origin. Each test plays a scene twice, and shifts the second.

const BY: Vector3 = Vector3(256, -64, 128)

var _lift: AnimatableBody3D


## `start` gives the character, and then anything else to watch.
func _check_alike(start: Callable, within: float) -> void:
	var paths: Array[PackedVector3Array] = []
	for by: Vector3 in [Vector3.ZERO, BY]:
		var watched: Array[Node3D] = await start.call()
		var hero: TraceurCharacter = watched[0]
		var teleports: Array[Array] = record(hero.teleported)
		var interruptions: Array[Array] = record(hero.interrupted)
		if by != Vector3.ZERO:
			check_equal(hero.shift_world_origin(by), OK, "shifting")
		var path: PackedVector3Array = []
		for tick: int in 40:
			_raise_lift()
			await ticks(1)
			for node: Node3D in watched:
				path.append(node.global_position + by)
		paths.append(path)
		check_equal(teleports + interruptions, [], "the teleports and interruptions")
		clear()
	var gap: float = 0.0
	for index: int in paths[0].size():
		gap = maxf(gap, paths[0][index].distance_to(paths[1][index]))
	check_near(gap, 0.0, within, "the widest gap")
	check_equal(position, -BY, "the level's position")
	position = Vector3.ZERO


func _raise_lift() -> void:
	if is_instance_valid(_lift):
		_lift.position += Vector3(0.03125, 0.03125, 0)


func _vault() -> Array[Node3D]:
	add_floor()
	add_box(Vector3(0.3, 0.8, 4), Vector3(1, 0.4, 0))
	var hero: TraceurCharacter = add_hero()
	hero.movement = Vector3.RIGHT
	await seconds(0.3)
	hero.tap(&"jump")
	await seconds(0.25)
	check_equal(hero.get_mode(), &"vault", "the mode")
	return [hero]


func _ride(synced: bool, top_level_nodes: bool) -> Array[Node3D]:
	_lift = AnimatableBody3D.new()
	_lift.sync_to_physics = synced
	_lift.top_level = top_level_nodes
	add_box(Vector3(8, 1, 8), Vector3(0, -0.5, 0), _lift)
	var hero: TraceurCharacter = add_hero()
	hero.top_level = top_level_nodes
	await ticks(3)
	for tick: int in 20:
		_raise_lift()
		await ticks(1)
	check_equal(hero.get_support(), _lift, "the support")
	return [hero]


func _push() -> Array[Node3D]:
	add_floor()
	var crate: RigidBody3D = add_crate(Vector3(1.3, 0, 0), 30)
	# A tilt of a micrometre decides where it is first touched, and the two runs would part there.
	crate.lock_rotation = true
	var hero: TraceurCharacter = add_hero()
	hero.movement = Vector3.RIGHT
	await seconds(0.7)
	check(crate.position.x > 1.5, "the crate was not pushed")
	return [hero, crate]


func test_a_vault_goes_on() -> void:
	await _check_alike(_vault, MILLIMETRE)


func test_a_rider_stays_on_its_lift() -> void:
	for synced: bool in [false, true]:
		for top_level_nodes: bool in [false, true]:
			await _check_alike(_ride.bind(synced, top_level_nodes), MILLIMETRE)


func test_a_crate_that_is_being_pushed_is_not_flung() -> void:
	await _check_alike(_push, 0.01)


func test_a_figure_and_the_drawn_place_follow_at_once() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	var figure: TraceurFigure = TraceurFigure.new()
	hero.add_child(figure)
	await ticks(10)
	var sole: Vector3 = figure.get_sole(TraceurFigure.LEFT) - BY
	var drawn: Vector3 = hero.get_drawn_transform().origin - BY
	hero.shift_world_origin(BY)
	for tick: int in 3:
		check_near(figure.get_sole(TraceurFigure.LEFT).distance_to(sole), 0, MILLIMETRE, "the sole")
		check_near(hero.get_drawn_transform().origin.distance_to(drawn), 0, MILLIMETRE, "the body")
		await ticks(1)


func test_a_shift_that_is_out_of_range_changes_nothing() -> void:
	var hero: TraceurCharacter = add_hero()
	check_equal(hero.shift_world_origin(Vector3.INF), ERR_INVALID_PARAMETER, "the result")
	check_error(["shift"])
	check_equal([position, hero.position], [Vector3.ZERO, Vector3.ZERO], "the positions")
