DROP INDEX graphwsd_sense_vector IF EXISTS
