extends TestCase
## Bodies and shapes that are made on PhysicsServer3D, as terrain add-ons make theirs.

var _made: Array[RID] = []


func _exit_tree() -> void:
	_free_all()


func _free_all() -> void:
	_made.reverse()
	for rid: RID in _made:
		PhysicsServer3D.free_rid(rid)
	_made.clear()


func _shape(shape: RID, data: Variant) -> RID:
	PhysicsServer3D.shape_set_data(shape, data)
	_made.append(shape)
	return shape


func _block(size: Vector3) -> RID:
	return _shape(PhysicsServer3D.box_shape_create(), size / 2.0)


func _heights(height: float) -> Dictionary:
	var heights: PackedFloat32Array = []
	heights.resize(17 * 17)
	heights.fill(height)
	return {"width": 17, "depth": 17, "heights": heights, "min_height": -9.0, "max_height": 9.0}


func _body(
	shape: RID, at: Vector3, mode: PhysicsServer3D.BodyMode = PhysicsServer3D.BODY_MODE_STATIC
) -> RID:
	var body: RID = PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, mode)
	PhysicsServer3D.body_add_shape(body, shape)
	_place(body, at)
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	_made.append(body)
	return body


func _place(body: RID, at: Vector3) -> void:
	PhysicsServer3D.body_set_state(
		body, PhysicsServer3D.BODY_STATE_TRANSFORM, Transform3D(Basis(), at)
	)


func test_every_kind_of_shape_is_stood_on_from_the_first_tick() -> void:
	var cube: PackedVector3Array = BoxMesh.new().get_faces()
	var tops: Array[Callable] = [
		func() -> RID: return _block(Vector3.ONE),
		func() -> RID: return _shape(PhysicsServer3D.sphere_shape_create(), 0.5),
		func() -> RID:
			return _shape(PhysicsServer3D.capsule_shape_create(), {"radius": 0.4, "height": 1.0}),
		func() -> RID:
			return _shape(PhysicsServer3D.cylinder_shape_create(), {"radius": 2.0, "height": 1.0}),
		func() -> RID: return _shape(PhysicsServer3D.convex_polygon_shape_create(), cube),
		func() -> RID:
			return _shape(
				PhysicsServer3D.concave_polygon_shape_create(),
				{"faces": cube, "backface_collision": false}
			),
		func() -> RID: return _shape(PhysicsServer3D.heightmap_shape_create(), _heights(0.5)),
		func() -> RID:
			return _shape(PhysicsServer3D.world_boundary_shape_create(), Plane(Vector3.UP, 0.5)),
	]
	for index: int in tops.size():
		var shape: RID = tops[index].call()
		_body(shape, Vector3.DOWN * 0.5)
		var hero: TraceurCharacter = add_hero()
		var landings: Array[Array] = record(hero.landed)
		await seconds(0.5)
		check_near(hero.position.y, SKIN, 0.01, "the height on shape %d" % index)
		check(hero.is_on_floor() and landings.is_empty(), "it fell onto shape %d" % index)
		clear()
		_free_all()


func test_one_is_made_moved_switched_off_and_freed() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	await check_unhindered(hero, "nothing")
	var wall: RID = _body(_block(Vector3(1, 8, 8)), Vector3(3.5, 4, 0))
	PhysicsServer3D.body_attach_object_instance_id(wall, get_instance_id())
	await check_stopped_by(hero, 3.0, "a new wall")
	_place(wall, Vector3(4.5, 4, 0))
	await check_stopped_by(hero, 4.0, "a moved wall")
	PhysicsServer3D.shape_set_data(_made[0], Vector3(1.5, 4, 4))
	await check_stopped_by(hero, 3.0, "a resized shape")
	PhysicsServer3D.body_set_shape_disabled(wall, 0, true)
	await check_unhindered(hero, "a disabled shape")
	PhysicsServer3D.body_set_shape_disabled(wall, 0, false)
	await check_stopped_by(hero, 3.0, "an enabled shape")
	PhysicsServer3D.body_set_collision_layer(wall, 2)
	await check_unhindered(hero, "another layer")
	PhysicsServer3D.body_set_collision_layer(wall, 1)
	PhysicsServer3D.body_set_space(wall, RID())
	await check_unhindered(hero, "a wall in no space")
	PhysicsServer3D.body_set_space(wall, get_world_3d().space)
	await check_stopped_by(hero, 3.0, "a wall that is back")
	_free_all()
	await check_unhindered(hero, "a freed wall")


func test_one_that_is_made_just_ahead_or_far_below_stops_a_fast_character() -> void:
	_body(_block(Vector3(400, 0.1, 400)), Vector3(0, -0.05, 0))
	var hero: TraceurCharacter = add_hero(Vector3.UP * 150.0)
	hero.launch(Vector3.DOWN * 200.0)
	await seconds(1.5)
	check_stands_at(hero, 0.0, "a thin floor")
	hero.movement = Vector3.RIGHT
	hero.hold_sprint = true
	await seconds(1.0)
	var face: float = hero.position.x + 0.6
	_body(_block(Vector3(0.1, 8, 8)), Vector3(face + 0.05, 4, 0))
	await seconds(0.5)
	check_near(hero.position.x, face - RADIUS - SKIN, MILLIMETRE, "the stop")


func test_a_terrains_pool_of_shapes_follows_the_player() -> void:
	var tiles: Array[RID] = []
	for index: int in 100:
		tiles.append(_shape(PhysicsServer3D.heightmap_shape_create(), _heights(0.0)))
	var terrain: RID = _body(tiles[0], Vector3.ZERO)
	for index: int in range(1, 100):
		PhysicsServer3D.body_add_shape(
			terrain, tiles[index], Transform3D(Basis(), Vector3(0, 0, 16 * index)), true
		)
	var hero: TraceurCharacter = add_hero()
	var landings: Array[Array] = record(hero.landed)
	hero.movement = Vector3.RIGHT
	hero.hold_sprint = true
	for tile: int in range(1, 4):
		while hero.position.x < 16 * tile - 10.0:
			await ticks(1)
		PhysicsServer3D.shape_set_data(tiles[30 * tile], _heights(0.1 * tile))
		PhysicsServer3D.body_set_shape_transform(
			terrain, 30 * tile, Transform3D(Basis(), Vector3(16 * tile, 0, 0))
		)
		PhysicsServer3D.body_set_shape_disabled(terrain, 30 * tile, false)
	await seconds(1.0)
	check_stands_at(hero, 0.3, "the last tile")
	check(landings.is_empty(), "it fell on the way")
	hero.movement = Vector3.ZERO
	PhysicsServer3D.shape_set_data(tiles[90], _heights(1.3))
	await seconds(0.5)
	check_stands_at(hero, 1.3, "a raised tile")


func test_a_shape_that_is_added_behind_a_nodes_back_is_solid() -> void:
	var ground: CollisionObject3D = add_floor()
	var hero: TraceurCharacter = add_hero()
	await ticks(3)
	PhysicsServer3D.body_add_shape(
		ground.get_rid(), _block(Vector3(1, 8, 8)), Transform3D(Basis(), Vector3(3.5, 4, 0))
	)
	await check_stopped_by(hero, 3.0, "an added shape")
	check(
		hero.get_contacts().all(func(it: Dictionary) -> bool: return it["collider"] == ground),
		"its collider"
	)
	PhysicsServer3D.body_remove_shape(ground.get_rid(), 1)
	await check_unhindered(hero, "a removed shape")
	var bare: StaticBody3D = StaticBody3D.new()
	add_child(bare)
	await ticks(5)
	PhysicsServer3D.body_add_shape(
		bare.get_rid(), _made[0], Transform3D(Basis(), Vector3(2.5, 4, 0))
	)
	await check_stopped_by(hero, 2.0, "a node with no other shape")
	bare.free()


func test_a_kinematic_one_carries_and_a_rigid_one_is_pushed() -> void:
	var deck: RID = _body(
		_block(Vector3(4, 1, 4)), Vector3(0, -0.5, 0), PhysicsServer3D.BODY_MODE_KINEMATIC
	)
	var hero: TraceurCharacter = add_hero()
	await ticks(5)
	for tick: int in 60:
		_place(deck, Vector3(0.05 * (tick + 1), -0.5, 0))
		await ticks(1)
	await ticks(2)
	check_near(hero.position.x, 3.0, MILLIMETRE, "the ride")
	_free_all()
	add_floor()
	var crate: RID = _body(
		_block(Vector3(1.5, 1, 1.5)), Vector3(2, 0.5, 0), PhysicsServer3D.BODY_MODE_RIGID
	)
	PhysicsServer3D.body_set_param(crate, PhysicsServer3D.BODY_PARAM_MASS, 20.0)
	await walk(hero)
	var pushed: Transform3D = PhysicsServer3D.body_get_state(
		crate, PhysicsServer3D.BODY_STATE_TRANSFORM
	)
	check(
		pushed.origin.x > 3.0 and pushed.origin.x > hero.position.x,
		"the crate is at %s" % pushed.origin
	)


func test_a_far_one_is_hit_by_a_cast_and_by_the_grapple() -> void:
	add_floor()
	_body(_block(Vector3(1, 30, 8)), Vector3(20.5, 4, 0))
	var hero: TraceurCharacter = add_hero()
	await ticks(3)
	hero.look = Vector3(1, 0.3, 0)
	check(hero.probe_move(&"grapple").allowed, "the grapple finds nothing")
	_body(_block(Vector3(8, 8, 1)), Vector3(0, 4, 60.5))
	await ticks(1)
	check_equal(
		hero.cast_sphere(Vector3.UP, Vector3(0, 1, 100), 0.0).get("fraction", 1.0), 0.6, "the cast"
	)
