package io.hudiexporter.hudi.content;

/** Tells log files from base files. */
final class DataFileNames {
    private DataFileNames() {}

    /**
     * Up to table version 9 a log is named {@code .ID_TIME.log.1_TOKEN}. Version 10 adds logs in the formats of base
     * files, such as {@code ID_TOKEN_TIME_1.log.parquet} and {@code ID_TOKEN_TIME_1.deletes.parquet}.
     */
    static boolean isLog(String path) {
        int name = path.lastIndexOf('/') + 1;
        return path.indexOf(".log.", name) >= 0
                || path.indexOf(".deletes.", name) >= 0
                || path.indexOf(".cdc.", name) >= 0;
    }
}
