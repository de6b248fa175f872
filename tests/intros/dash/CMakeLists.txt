sizelab_test(dash USES sizelab_data sizelab_launch)
add_dependencies(dash_test intros)
