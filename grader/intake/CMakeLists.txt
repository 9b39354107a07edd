grader_layer(USES outcome sandbox sheets syntax/python
             LIBRARIES PkgConfig::libarchive PkgConfig::utf8proc)
