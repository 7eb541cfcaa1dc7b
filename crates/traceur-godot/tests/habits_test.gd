extends TestCase
## What a Godot programmer does to a CharacterBody3D.


func test_a_thin_area_fires_on_the_floor_and_beside_a_crate() -> void:
	for shape: int in 3:
		for thickness: float in [0.004, 0.05]:
			add_floor()
			add_crate(Vector3(3, 0, 1.06), 50.0)
			var plate: Area3D = Area3D.new()
			add_box(Vector3(1, thickness, 0.5), Vector3(3, thickness / 2.0, 0), plate)
			var entries: Array[Array] = record(plate.body_entered)
			var hero: TraceurCharacter = add_hero()
			hero.tuning.body_shape = shape
			await walk(hero)
			check_equal(
				entries.count([hero]), 1, "entries of shape %d at %s m" % [shape, thickness]
			)
			clear()


func test_an_exception_on_either_side_is_passed_through() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	var other: TraceurCharacter = add_hero(Vector3(2, 0, 0))
	other.tuning.body_mass = 1e4
	var wall: StaticBody3D = add_wall(3.0) as StaticBody3D
	other.add_collision_exception_with(hero)
	await check_stopped_by(hero, 3.0, "a wall behind an excepted character")
	for pair: Array in [[hero, wall], [wall, hero]]:
		var holder: PhysicsBody3D = pair[0]
		var excepted: PhysicsBody3D = pair[1]
		holder.add_collision_exception_with(excepted)
		await check_unhindered(hero, "an excepted wall")
		holder.remove_collision_exception_with(excepted)
		await check_stopped_by(hero, 3.0, "a wall that is excepted no more")


func test_held_boxes_push_nobody_and_may_be_freed() -> void:
	for count: int in [1, 20]:
		add_floor()
		var hero: TraceurCharacter = add_hero()
		var held: Array[RigidBody3D] = []
		for index: int in count:
			held.append(add_crate(Vector3(5, 2 * index, 0), 500.0))
			held[index].freeze = true
			hero.add_collision_exception_with(held[index])
		for tick: int in 120:
			for crate: RigidBody3D in held:
				crate.position = hero.position + Vector3(0.6, 1.0, 0)
			await ticks(1)
		check_near(hero.position.x, 0.0, MILLIMETRE, "the slide with %d" % count)
		for crate: RigidBody3D in held:
			crate.free()
		await ticks(5)
		check(hero.get_collision_exceptions().is_empty(), "freed bodies are still listed")
		clear()


func test_a_respawn_drags_nobody() -> void:
	for rate: int in [30, 144]:
		await set_tick_rate(rate)
		for enemy: PhysicsBody3D in [
			CharacterBody3D.new(), AnimatableBody3D.new(), RigidBody3D.new()
		]:
			add_floor()
			add_box(Vector3(1, 2, 1), Vector3(-3, 1, 0), enemy)
			var bystander: TraceurCharacter = add_hero()
			var rider: TraceurCharacter = add_hero(Vector3(-3, 2, 0))
			await seconds(0.3)
			enemy.position.x += 20.0
			await seconds(1.0)
			check_near(
				bystander.position.x, 0.0, MILLIMETRE, "the bystander of a " + enemy.get_class()
			)
			check_near(rider.position.x, -3.0, 0.05, "the rider of a " + enemy.get_class())
			clear()


func test_a_platform_placed_just_after_add_child_moves_nobody() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero(Vector3(0.5, 0, 0))
	var changes: Array[Array] = record(hero.mode_changed)
	for place: Vector3 in [Vector3(20, 0, 0), Vector3(0, 3, 0), Vector3(-1.5, 0, 0)]:
		for in_physics: bool in [true, false]:
			await ticks(5)
			if not in_physics:
				await get_tree().process_frame
			var deck: Node3D = add_box(Vector3(2, 0.5, 2), Vector3.ZERO, AnimatableBody3D.new())
			deck.position = place
			await ticks(5)
			check(
				hero.position.is_equal_approx(Vector3(0.5, SKIN, 0)), "it is at %s" % hero.position
			)
			deck.free()
	check(changes.is_empty(), "its mode changed")


func test_an_axis_lock_holds_it_and_its_hit_box_to_a_plane() -> void:
	add_floor()
	add_wall(3.0).rotation.y = 0.7
	var hero: TraceurCharacter = add_hero()
	hero.axis_lock_linear_z = true
	hero.axis_lock_angular_y = true
	for lane: float in [0.0, 1.5]:
		hero.teleport(Vector3(0, 0, lane))
		hero.movement = Vector3(1, 0, 1)
		await seconds(2.0)
		check(hero.position.z == lane and hero.is_on_wall(), "it is at %s" % hero.position)
		var body: Transform3D = PhysicsServer3D.body_get_state(
			hero.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM
		)
		check_near(body.origin.distance_to(hero.position), 0.0, MILLIMETRE, "the hit box's lag")
	hero.axis_lock_linear_z = false
	await seconds(0.5)
	check(hero.position.z > 2.0, "it is still locked")


func test_a_small_write_to_its_position_keeps_its_velocity() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	await ticks(2)
	var teleports: Array[Array] = record(hero.teleported)
	hero.movement = Vector3(0.8, 0, 0.6)
	for tick: int in 60:
		hero.position.z = 0.0
		await ticks(1)
	check(hero.position.x > 3.0 and teleports.is_empty(), "it got to %s" % hero.position)


func test_a_far_wall_is_grappled_only_while_it_is_there() -> void:
	add_floor()
	for index: int in 500:
		add_box(Vector3.ONE, Vector3(index, 0, 150))
	var wall: CollisionObject3D = add_box(Vector3(1, 30, 8), Vector3(15.5, 4, 0))
	var hero: TraceurCharacter = add_hero()
	hero.look = Vector3(1, 0.5, 0)
	await ticks(5)
	for disabled: bool in [true, false]:
		holder_of(wall).disabled = disabled
		hero.hold_grapple = false
		await ticks(1)
		hero.hold_grapple = true
		await ticks(1)
		check_equal(hero.get_mode() == &"swing", not disabled, "whether it caught")
	wall.collision_layer = 0
	await ticks(2)
	check(hero.get_mode() != &"swing", "it hangs from nothing")
	wall.collision_layer = 1
	check(not hero.cast_sphere(Vector3.UP, Vector3(20, 1, 0), 0.1).is_empty(), "a cast misses")


func test_a_height_map_that_is_raised_lifts_it() -> void:
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_width = 9
	map.map_depth = 9
	var terrain: CollisionObject3D = add_shape(map, Vector3.ZERO)
	var hero: TraceurCharacter = add_hero()
	var heights: PackedFloat32Array = map.map_data
	await ticks(5)
	heights.fill(1.0)
	map.map_data = heights
	await ticks(5)
	check_stands_at(hero, 1.0, "raised heights")
	terrain.position.y = 5.0
	await ticks(5)
	check_stands_at(hero, 6.0, "a raised node")


func test_it_stands_still_while_its_physics_processing_is_off() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero(Vector3(2, 0, 0))
	var other: TraceurCharacter = add_hero()
	await ticks(2)
	hero.movement = Vector3.RIGHT
	hero.set_physics_process(false)
	hero.tap(&"jump")
	await check_stopped_by(other, 2.0 - RADIUS, "a character that is off")
	check_near(hero.position.x, 2.0, MILLIMETRE, "where it stands")
	hero.set_physics_process(true)
	await seconds(0.2)
	check(hero.position.x > 2.3 and hero.is_on_floor(), "it is at %s" % hero.position)


func _add_pull(mode: Area3D.SpaceOverride, gravity: Vector3) -> Area3D:
	var area: Area3D = Area3D.new()
	area.gravity_space_override = mode
	area.gravity_direction = gravity.normalized()
	area.gravity = gravity.length()
	add_box(Vector3.ONE * 40.0, Vector3.ZERO, area)
	return area


func test_an_updraft_lifts_it_upright_and_a_wind_does_not_tilt_it() -> void:
	for mode: Area3D.SpaceOverride in [
		Area3D.SPACE_OVERRIDE_REPLACE, Area3D.SPACE_OVERRIDE_COMBINE
	]:
		add_floor()
		var hero: TraceurCharacter = add_hero()
		await ticks(5)
		_add_pull(mode, Vector3.UP * (4.0 if mode == Area3D.SPACE_OVERRIDE_REPLACE else 13.8))
		await seconds(2.0)
		check_near(hero.position.y, 8.0, 0.4, "the rise")
		check_near(hero.basis.y.y, 1.0, 1e-6, "the node's up")
		clear()
	_add_pull(Area3D.SPACE_OVERRIDE_COMBINE, Vector3.RIGHT * 6.0)
	var faller: TraceurCharacter = add_hero()
	await seconds(1.0)
	check_near(faller.velocity.x, 6.0, 0.4, "the wind's speed")
	check_near(faller.basis.y.y, 1.0, 1e-6, "the node's up")


func test_a_planet_a_wall_and_up_direction_turn_it() -> void:
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = 5.0
	add_shape(ball, Vector3.ZERO)
	var area: Area3D = _add_pull(Area3D.SPACE_OVERRIDE_REPLACE, Vector3.DOWN * 9.8)
	area.gravity_point = true
	area.gravity_point_center = Vector3.ZERO
	var hero: TraceurCharacter = add_hero(Vector3(0, -8, 0))
	await seconds(2.0)
	check(
		hero.is_on_floor() and hero.basis.y.y < -0.99, "under a planet its up is %s" % hero.basis.y
	)
	clear()
	add_floor()
	add_wall(3.0)
	add_box(Vector3(9, 1, 9), Vector3(0, 5.5, 0))
	hero = add_hero(Vector3.UP)
	area = _add_pull(Area3D.SPACE_OVERRIDE_REPLACE, Vector3.RIGHT * 9.8)
	await seconds(2.0)
	check(hero.is_on_floor() and hero.basis.y.x < -0.99, "on a wall its up is %s" % hero.basis.y)
	area.gravity_direction = Vector3.UP
	hero.up_direction = Vector3.DOWN
	await seconds(2.5)
	check_near(hero.position.y, 5.0 - SKIN, MILLIMETRE, "the feet on the ceiling")


func test_a_dash_by_root_motion_stops() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	await ticks(2)
	for tick: int in 10:
		hero.add_root_motion(Vector3.RIGHT * 0.6)
		await ticks(1)
	await seconds(2.0)
	check_near(hero.position.x, 6.2, 0.01, "the end")


func test_a_leftover_shape_is_not_hit() -> void:
	add_floor()
	var hero: TraceurCharacter = TraceurCharacter.new()
	add_box(Vector3(4, 1, 4), Vector3.ZERO, hero)
	holder_of(hero).position.y = 1.0
	await ticks(3)
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		Vector3(9, 1, 0), Vector3(0, 1, 0)
	)
	var hit: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray)["position"]
	check_near(hit.x, RADIUS, 0.01, "where it is hit")
	check(hero.get_setup_warnings()[0].contains("collision shape"), "it gives no warning")


func test_constant_angular_velocity_carries_it_round() -> void:
	var disc: StaticBody3D = add_floor() as StaticBody3D
	disc.rotation.x = PI
	disc.constant_angular_velocity = Vector3(0, PI / 2.0, 0)
	var hero: TraceurCharacter = add_hero(Vector3(3, 0, 0))
	await seconds(1.0)
	check_near(hero.position.distance_to(Vector3(0, 0, -3)), 0.0, 0.1, "the miss")


func test_a_script_for_move_and_slide_drives_it_by_its_velocity() -> void:
	for rate: int in [30, 144]:
		await set_tick_rate(rate)
		var belt: StaticBody3D = add_floor() as StaticBody3D
		belt.constant_linear_velocity = Vector3.BACK
		var hero: TraceurCharacter = add_hero()
		var knocks: Array[Array] = record(hero.knocked)
		await ticks(1)
		var start: Vector3 = hero.position
		var apex: float = 0.0
		for tick: int in 2 * rate:
			hero.velocity.x = 9.0
			hero.velocity.z = 0.0
			if tick == 3:
				hero.velocity.y = 4.9
			await ticks(1)
			apex = maxf(apex, hero.position.y)
		check_near(hero.position.x - start.x, 18.0, 0.01, "the way")
		check_near(hero.position.z - start.z, 2.0, 0.1, "the belt's way")
		check_near(apex, 1.225, 0.02, "the apex")
		check(hero.is_on_floor() and knocks.is_empty() and hero.basis.z.x < -0.99, "its landing")
		await seconds(0.5)
		check_equal(hero.velocity, Vector3.ZERO, "its velocity once none is written")
		clear()


func test_walls_ceilings_and_air_jumps_are_told() -> void:
	add_floor()
	add_wall(3.0)
	add_box(Vector3(4, 1, 4), Vector3(2, 3.4, 0))
	var hero: TraceurCharacter = add_hero()
	hero.movement = Vector3.RIGHT
	await seconds(0.3)
	check(not hero.is_on_wall() and hero.get_wall_normal() == Vector3.ZERO, "a wall in the open")
	await seconds(1.0)
	check(hero.is_on_wall() and hero.get_wall_normal().is_equal_approx(Vector3.LEFT), "the wall")
	hero.movement = Vector3.LEFT
	var bumps: int = 0
	for tick: int in 25:
		hero.hold_jump = tick != 10
		await ticks(1)
		bumps += int(hero.is_on_ceiling())
		check_equal(hero.get_air_jumps_left(), int(tick <= 10), "the air jumps on tick %d" % tick)
	check_equal(bumps, 1, "the ticks on the ceiling")
