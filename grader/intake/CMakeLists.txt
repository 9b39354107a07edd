grader_layer(LIBRARIES PkgConfig::libarchive PkgConfig::utf8proc)
