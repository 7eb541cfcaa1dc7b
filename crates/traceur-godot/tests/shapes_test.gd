extends TestCase
## Every kind of collision shape, as a character stands on it.


## Each has its top 1 m above its origin.
func _shapes() -> Array[Shape3D]:
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = 1.0
	var pill: CapsuleShape3D = CapsuleShape3D.new()
	pill.radius = 0.6
	var drum: CylinderShape3D = CylinderShape3D.new()
	var cube: BoxMesh = BoxMesh.new()
	cube.size = Vector3(2, 2, 2)
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_width = 4
	map.map_depth = 4
	map.map_data = [0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0]
	var boundary: WorldBoundaryShape3D = WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, 1.0)
	var meshes: Array[Shape3D] = [cube.create_convex_shape(), cube.create_trimesh_shape()]
	var others: Array[Shape3D] = [box(cube.size), ball, pill, drum, map, boundary]
	return meshes + others


func test_it_stands_on_every_shape_at_any_scale() -> void:
	for stretch: Vector3 in [
		Vector3.ONE, Vector3.ONE * 2.5, Vector3(1.2, 0.5, 0.8), Vector3(-1, 1, 1)
	]:
		for shape: Shape3D in _shapes():
			var body: CollisionObject3D = add_shape(shape, Vector3(3, -2, 5))
			body.rotation.y = 0.7
			body.scale = stretch
			var hero: TraceurCharacter = add_hero(body.position + Vector3.UP * (stretch.y + 0.3))
			await seconds(0.5)
			check_stands_at(hero, stretch.y - 2.0, "%s at %s" % [shape.get_class(), stretch])
			clear()
	excuse_jolt()


func test_a_shape_is_placed_by_its_own_transform_and_its_ancestors() -> void:
	var parent: Node3D = Node3D.new()
	add_child(parent)
	var body: CollisionObject3D = add_box(Vector3(2, 6, 4), Vector3.ZERO)
	body.reparent(parent)
	parent.scale = Vector3.ONE * 0.5
	holder_of(body).position.y = 3.0
	holder_of(body).rotation.x = PI / 2.0
	var hero: TraceurCharacter = add_hero(Vector3.UP * 3.0)
	await seconds(0.6)
	check_stands_at(hero, 2.5, "a turned box")


func test_a_sheared_box_has_sloping_sides_and_the_right_top() -> void:
	var body: CollisionObject3D = add_box(Vector3(2, 2, 2), Vector3.ZERO)
	body.scale = Vector3(4, 1, 4)
	holder_of(body).rotation.z = PI / 4.0
	var hero: TraceurCharacter = add_hero(Vector3(2, 1.5, 0))
	await seconds(0.6)
	check_near(hero.get_floor_normal().angle_to(Vector3(1, 4, 0)), 0.0, 1e-3, "the slope's error")
	excuse_jolt()


func test_a_height_map_is_split_as_godot_splits_it() -> void:
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_width = 3
	map.map_depth = 2
	map.map_data = [0, 0, 0.1, 0, 0.3, 0]
	holder_of(add_shape(map, Vector3.ZERO)).scale = Vector3.ONE * 10.0
	for at: Vector3 in [Vector3(-8, 3, -1), Vector3(-2, 3, 1), Vector3(2, 3, -1), Vector3(8, 3, 1)]:
		var hero: TraceurCharacter = add_hero(at)
		await seconds(1.2)
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
			at, at + Vector3.DOWN * 9.0, 1, [hero.get_rid()]
		)
		var normal: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray)["normal"]
		check_near(hero.get_floor_normal().distance_to(normal), 0.0, 1e-3, "the normal's error")


func test_it_falls_through_a_hole_in_a_height_map() -> void:
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_width = 9
	map.map_depth = 9
	var heights: PackedFloat32Array = map.map_data
	heights[40] = NAN
	map.map_data = heights
	add_shape(map, Vector3.ZERO)
	var beside: TraceurCharacter = add_hero(Vector3(3, 0.2, 0))
	var above: TraceurCharacter = add_hero(Vector3(0, 0.2, 0))
	await seconds(1.0)
	check_stands_at(beside, 0.0, "the rim")
	check(above.position.y < -2.0, "it did not fall through the hole")


func test_it_follows_a_csg_shape_as_that_is_cut() -> void:
	add_floor()
	var wall: CSGBox3D = CSGBox3D.new()
	wall.size = Vector3(1, 8, 8)
	wall.position = Vector3(3.5, 0, 0)
	add_child(wall)
	var hero: TraceurCharacter = add_hero()
	await check_unhindered(hero, "a CSG box with no collision")
	wall.use_collision = true
	await check_stopped_by(hero, 3.0, "a CSG box")
	var door: CSGBox3D = CSGBox3D.new()
	door.size = Vector3(2, 5, 2)
	door.operation = CSGShape3D.OPERATION_SUBTRACTION
	wall.add_child(door)
	await check_unhindered(hero, "a doorway")
	door.position.z = 2.5
	await check_stopped_by(hero, 3.0, "a doorway that has moved aside")


func test_it_follows_a_grid_map_as_that_is_edited() -> void:
	add_floor()
	var slab: BoxShape3D = box(Vector3(0.5, 8, 2))
	var grid: GridMap = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(7)
	grid.mesh_library.set_item_mesh(7, BoxMesh.new())
	grid.mesh_library.set_item_shapes(7, [slab, Transform3D(Basis(), Vector3(0.5, 0, 0))])
	grid.position.z = 1.0
	grid.set_cell_item(Vector3i(1, 0, -1), 7)
	add_child(grid)
	var hero: TraceurCharacter = add_hero()
	await check_stopped_by(hero, 3.25, "a cell")
	var about_face: int = grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI))
	grid.set_cell_item(Vector3i(1, 0, -1), 7, about_face)
	await check_stopped_by(hero, 2.25, "a turned cell")
	grid.set_cell_item(Vector3i(1, 0, -1), GridMap.INVALID_CELL_ITEM)
	await check_unhindered(hero, "an emptied cell")
	grid.set_cell_item(Vector3i(2, 0, -1), 7)
	await check_stopped_by(hero, 5.25, "a new cell")
	slab.size.x = 1.0
	await check_stopped_by(hero, 5.0, "a cell whose shape has grown")
	grid.cell_size.x = 1.0
	await check_stopped_by(hero, 2.5, "a cell of a finer grid")
	grid.mesh_library.set_item_shapes(7, [slab, Transform3D()])
	await check_stopped_by(hero, 2.0, "a cell whose item has changed")
	grid.collision_layer = 2
	await check_unhindered(hero, "a grid on another layer")


func test_a_shape_that_cannot_be_taken_is_reported_once_by_name() -> void:
	add_floor()
	var body: CollisionObject3D = add_shape(SeparationRayShape3D.new(), Vector3(2, 1, 0))
	body.name = "Spring"
	add_hero()
	add_hero(Vector3.BACK)
	await seconds(0.5)
	holder_of(body).position.x = 0.1
	await seconds(0.5)
	check_error(["Level/Spring/Shape", "SeparationRayShape3D", "pass through"])
