grader_layer(USES util LIBRARIES PkgConfig::utf8proc)
