extends TestCase
## Doors, loads and seats.


func _add_thing(role: int, size: Vector3, at: Vector3, body: PhysicsBody3D) -> TraceurSurface:
	var surface: TraceurSurface = TraceurSurface.new()
	surface.role = role
	add_box(size, at, body).add_child(surface)
	return surface


func test_a_door_opens_ahead_of_a_walker_or_on_use_unless_it_is_locked() -> void:
	for door: PhysicsBody3D in [StaticBody3D.new(), AnimatableBody3D.new()]:
		add_floor()
		door.rotation.y = PI / 2.0
		var surface: TraceurSurface = _add_thing(
			TraceurSurface.ROLE_DOOR, Vector3(1, 2, 0.05), Vector3(3, 1.05, 0), door
		)
		var hinge: Vector3 = door.to_global(Vector3.LEFT * 0.5)
		var hero: TraceurCharacter = add_hero()
		var refusals: Array[Array] = record(hero.refused)
		surface.locked = true
		await check_stopped_by(hero, 2.975, "a locked door")
		var verdict: TraceurVerdict = refusals[0][1]
		check_equal(verdict.reason, &"locked", "the reason")
		surface.locked = false
		await check_unhindered(hero, "a door")
		check(absf(door.rotation.y - PI / 2.0) > 1.0, "it turned to %s" % door.rotation.y)
		check_near(
			door.to_global(Vector3.LEFT * 0.5).distance_to(hinge),
			0.0,
			MILLIMETRE,
			"the hinge's slip"
		)
		door.transform = Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(3, 1.05, 0))
		hero.teleport(Vector3(2.2, 0, 0))
		await ticks(3)
		hero.tap(&"use")
		await seconds(1.0)
		check_near(absf(door.basis.x.x), 1.0, MILLIMETRE, "the leaf after `use`")
		clear()


func test_a_load_is_carried_put_down_and_thrown() -> void:
	for crate: PhysicsBody3D in [RigidBody3D.new(), StaticBody3D.new(), AnimatableBody3D.new()]:
		add_floor()
		_add_thing(TraceurSurface.ROLE_LOAD, Vector3.ONE * 0.4, Vector3(0.8, 0.21, 0), crate)
		var hero: TraceurCharacter = add_hero()
		await seconds(0.3)
		hero.tap(&"use")
		await seconds(1.0)
		hero.movement = Vector3.RIGHT
		await seconds(1.0)
		var kind: String = crate.get_class()
		check(hero.get_load() == crate and hero.position.x > 3.0, "it does not carry a " + kind)
		check(
			crate.position.distance_to(hero.position + Vector3(0.6, 1.1, 0)) < 0.3,
			"a %s is at %s" % [kind, crate.position]
		)
		hero.movement = Vector3.ZERO
		hero.tap(&"use")
		await seconds(1.5)
		check(hero.get_load() == null, "it still has a " + kind)
		check_near(crate.position.y, 0.2, 0.02, "the height of a " + kind)
		hero.tap(&"use")
		await seconds(1.0)
		hero.tap(&"grab")
		await seconds(2.5)
		check(
			crate.position.x > hero.position.x + 4.0 and crate.position.y < 0.3,
			"a thrown %s is at %s" % [kind, crate.position]
		)
		clear()


func test_a_load_may_have_any_shape() -> void:
	var crate: BoxMesh = BoxMesh.new()
	crate.size = Vector3.ONE * 0.4
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = 0.2
	var pill: CapsuleShape3D = CapsuleShape3D.new()
	pill.radius = 0.1
	pill.height = 0.4
	add_floor()
	for shape: Shape3D in [ball, pill, crate.create_convex_shape(), crate.create_trimesh_shape()]:
		var thing: Node3D = add_shape(shape, Vector3(0.8, 0.21, 0))
		var surface: TraceurSurface = TraceurSurface.new()
		surface.role = TraceurSurface.ROLE_LOAD
		thing.add_child(surface)
		var hero: TraceurCharacter = add_hero()
		await seconds(0.3)
		hero.tap(&"use")
		await seconds(1.0)
		check(hero.get_load() == thing and thing.position.y > 0.8, "it does not lift %s" % shape)
		hero.free()
		thing.free()


func test_a_rigid_load_falls_when_its_carrier_is_freed_and_may_be_too_heavy() -> void:
	add_floor()
	var crate: RigidBody3D = RigidBody3D.new()
	crate.mass = 1000.0
	_add_thing(TraceurSurface.ROLE_LOAD, Vector3.ONE * 0.4, Vector3(0.8, 0.2, 0), crate)
	var hero: TraceurCharacter = add_hero()
	await ticks(3)
	check_equal(hero.probe_move(&"carry").reason, &"too_heavy", "the reason")
	crate.mass = 5.0
	hero.tap(&"use")
	await seconds(1.0)
	check(crate.position.y > 1.0, "it is not lifted")
	hero.free()
	await seconds(1.5)
	check_near(crate.position.y, 0.2, 0.03, "its height")


func test_a_seat_holds_one() -> void:
	add_floor()
	_add_thing(
		TraceurSurface.ROLE_SEAT, Vector3(0.7, 0.45, 0.5), Vector3(0, 0.225, -1), StaticBody3D.new()
	)
	var heroes: Array[TraceurCharacter] = [add_hero(), add_hero(Vector3(1, 0, -1))]
	for hero: TraceurCharacter in heroes:
		await ticks(2)
		hero.tap(&"use")
		await seconds(2.0)
	check_equal([heroes[0].get_mode(), heroes[1].get_mode()], [&"sit", &"ground"], "the modes")
	heroes[0].tap(&"jump")
	await seconds(1.5)
	check_stands_at(heroes[0], 0.0, "the floor")
