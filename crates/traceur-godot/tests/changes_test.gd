extends TestCase
## A character notices what the game does to the scene.


func test_a_body_is_added_moved_reshaped_and_removed() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	await check_unhindered(hero, "nothing")
	var wall: CollisionObject3D = add_wall(3.0)
	await check_stopped_by(hero, 3.0, "a new wall")
	wall.position.x += 1.0
	await check_stopped_by(hero, 4.0, "a moved wall")
	(holder_of(wall).shape as BoxShape3D).size.x = 3.0
	await check_stopped_by(hero, 3.0, "a resized shape")
	holder_of(wall).shape = box(Vector3(2, 8, 8))
	await check_stopped_by(hero, 3.5, "a replaced shape")
	holder_of(wall).position.x = -1.0
	await check_stopped_by(hero, 2.5, "a moved shape")
	wall.scale = Vector3.ONE * 1.5
	await check_stopped_by(hero, 1.5, "a scaled wall")
	remove_child(wall)
	await check_unhindered(hero, "a wall outside the tree")
	add_child(wall)
	await check_stopped_by(hero, 1.5, "a wall that is back")
	holder_of(wall).free()
	await check_unhindered(hero, "a wall with no shape")


func test_a_resting_character_falls_on_the_tick_that_its_floor_goes() -> void:
	var removals: Array[Callable] = [
		func(body: CollisionObject3D) -> void: body.free(),
		func(body: CollisionObject3D) -> void: body.collision_layer = 2,
		func(body: CollisionObject3D) -> void: body.position.y = -50.0,
		func(body: CollisionObject3D) -> void: body.process_mode = PROCESS_MODE_DISABLED,
		func(body: CollisionObject3D) -> void: holder_of(body).disabled = true,
	]
	for index: int in removals.size():
		for far: int in 300:
			add_box(Vector3.ONE, Vector3(far, 0, 150))
		var ground: CollisionObject3D = add_floor()
		var hero: TraceurCharacter = add_hero()
		await seconds(0.3)
		check_stands_at(hero, 0.0, "the floor")
		removals[index].call(ground)
		await ticks(1)
		check_equal(hero.get_mode(), &"air", "the mode after removal %d" % index)
		clear()


func test_layers_masks_and_disabled_shapes_are_honoured() -> void:
	add_floor()
	var wall: CollisionObject3D = add_wall(3.0)
	wall.collision_layer = 1 << 31
	var hero: TraceurCharacter = add_hero()
	await check_unhindered(hero, "a wall outside the mask")
	hero.set_collision_mask_value(32, true)
	await check_stopped_by(hero, 3.0, "a wall in the mask")
	holder_of(wall).disabled = true
	await check_unhindered(hero, "a disabled shape")
	holder_of(wall).disabled = false
	await check_stopped_by(hero, 3.0, "an enabled shape")


func test_a_static_body_from_far_away_is_noticed_in_its_turn() -> void:
	add_floor()
	var shape: BoxShape3D = box(Vector3(1, 8, 8))
	var far: Array[CollisionObject3D] = []
	for index: int in 1000:
		far.append(add_shape(shape, Vector3(2 * index, 4, 150)))
	var hero: TraceurCharacter = add_hero()
	await ticks(2)
	far[617].position = Vector3(1.5, 4, 0)
	await ticks(ceili(1001 / 128.0))
	await check_stopped_by(hero, 1.0, "a wall from far away")


func test_a_new_csg_floor_is_noticed_at_once_in_a_large_scene() -> void:
	var shape: BoxShape3D = box(Vector3.ONE)
	for index: int in 3000:
		add_shape(shape, Vector3(2 * index, 0, 150))
	var hero: TraceurCharacter = add_hero(Vector3.UP * 50.0)
	await ticks(2)
	for place: int in 4:
		var slab: CSGBox3D = CSGBox3D.new()
		slab.use_collision = true
		slab.position = Vector3(20 * place, -0.5, 0)
		add_child(slab)
		hero.teleport(Vector3(20 * place, 0.01, 0))
		await ticks(4)
		check_stands_at(hero, 0.0, "a new CSG box")


func test_a_platform_that_is_added_again_elsewhere_leaves_its_rider() -> void:
	var deck: AnimatableBody3D = AnimatableBody3D.new()
	add_box(Vector3(2, 1, 2), Vector3(0, -0.5, 0), deck)
	var hero: TraceurCharacter = add_hero()
	await ticks(5)
	remove_child(deck)
	deck.position.x = 50.0
	add_child(deck)
	await ticks(5)
	check(deck.position.x == 50.0 and hero.position.x == 0.0, "the rider is at %s" % hero.position)


func test_one_of_a_bodys_many_shapes_is_changed() -> void:
	var level: CollisionObject3D = add_floor()
	var holders: Array[CollisionShape3D] = []
	for index: int in 500:
		holders.append(CollisionShape3D.new())
		holders[index].shape = box(Vector3(1, 8, 8))
		holders[index].position = Vector3(3.5, 4, 10 * index - 2500)
		level.add_child(holders[index])
	var hero: TraceurCharacter = add_hero()
	await check_stopped_by(hero, 3.0, "one shape of many")
	holders[250].position.x = 2.5
	await check_stopped_by(hero, 2.0, "a moved shape")
	holders[250].free()
	await check_unhindered(hero, "a removed shape")


func test_a_body_in_another_world_is_not_met() -> void:
	add_floor()
	var viewport: SubViewport = SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	add_wall(3.0).reparent(viewport)
	add_floor().reparent(viewport)
	var hero: TraceurCharacter = add_hero()
	await check_unhindered(hero, "a wall in another world")
	hero.reparent(viewport)
	await check_stopped_by(hero, 3.0, "a wall in its new world")


func test_a_body_with_a_bad_value_is_reported_once_and_stops_nobody() -> void:
	add_floor()
	var wall: StaticBody3D = add_wall(3.0) as StaticBody3D
	wall.name = "Belt"
	wall.constant_linear_velocity = Vector3(1e6, 0, 0)
	var hero: TraceurCharacter = add_hero()
	await check_unhindered(hero, "a faulty wall")
	check_error(["Level/Belt", "constant_linear_velocity", "1000000"])
	wall.constant_linear_velocity = Vector3.ZERO
	await check_stopped_by(hero, 3.0, "a mended wall")
