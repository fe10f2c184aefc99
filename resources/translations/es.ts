<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Model-translated. -->
<TS version="2.1" language="es" sourcelanguage="en"><context><name>ReproDesk</name><message><source>scan</source><translation>ecografía</translation></message>
<message><source>scans</source><translation>ecografías</translation></message>
<message><source>day##one</source><translation>día</translation></message>
<message><source>year##one</source><translation>año</translation></message>
<message><source>{label} (weeks+days)</source><translation>{label} (semanas+días)</translation></message>
<message><source>{low:.15g} to {high:.15g}</source><translation>de {low:.15g} a {high:.15g}</translation></message>
<message><source>a number</source><translation>un número</translation></message>
<message><source>a date</source><translation>una fecha</translation></message>
<message><source>not recorded</source><translation>no consta</translation></message>
<message><source>text</source><translation>texto</translation></message>
<message><source>Cannot write {path}: {reason}.</source><translation>No se puede escribir {path}: {reason}.</translation></message>
<message><source>Cannot open {path}: {reason}.</source><translation>No se puede abrir {path}: {reason}.</translation></message>
<message><source>If it is open in another program, close it.</source><translation>Si está abierto en otro programa, ciérrelo.</translation></message>
<message><source>SIMULATED DATA: not for clinical use.</source><translation>DATOS SIMULADOS: no aptos para uso clínico.</translation></message>
<message><source>ReproDesk is decision support, not a certified medical device.</source><translation>ReproDesk es una ayuda a la decisión, no un producto sanitario certificado.</translation></message>
<message><source>about {time}</source><translation>aproximadamente {time}</translation></message>
<message><source>{others} and {last}</source><translation>{others} y {last}</translation></message>
<message><source>{others} or {last}</source><translation>{others} o {last}</translation></message>
<message><source>{n}st</source><translation>{n}.º</translation></message>
<message><source>{n}nd</source><translation>{n}.º</translation></message>
<message><source>{n}rd</source><translation>{n}.º</translation></message>
<message><source>{n}th</source><translation>{n}.º</translation></message>
<message><source>under 2%</source><translation>menos del 2%</translation></message>
<message><source>over 98%</source><translation>más del 98%</translation></message>
<message><source>under a minute</source><translation>menos de un minuto</translation></message>
<message><source>minute</source><translation>minuto</translation></message>
<message><source>minutes</source><translation>minutos</translation></message>
<message><source>hour</source><translation>hora</translation></message>
<message><source>hours</source><translation>horas</translation></message>
<message><source>{count:,} more</source><translation>{count:,} más</translation></message>
<message><source>There is no patient "{name}" in the data. IDs must match exactly, zeros included.</source><translation>No hay ninguna paciente «{name}» en los datos. Los ID deben coincidir exactamente, ceros incluidos.</translation></message>
<message><source>cleavage-stage embryos</source><translation>embriones en células</translation></message>
<message><source>blastocysts</source><translation>blastocistos</translation></message>
<message><source>Hours from 2 cells to 3</source><translation>Horas de 2 a 3 células</translation></message>
<message><source>Hours from 3 cells to 4</source><translation>Horas de 3 a 4 células</translation></message>
<message><source>Hours from 3 cells to 5</source><translation>Horas de 3 a 5 células</translation></message>
<message><source>Hours from 5 cells to 8</source><translation>Horas de 5 a 8 células</translation></message>
<message><source>Hours of blastulation</source><translation>Horas de blastulación</translation></message>
<message><source>Direct cleavage</source><translation>División directa</translation></message>
<message><source>Stage</source><translation>Estadio</translation></message>
<message><source>Age, if euploid</source><translation>Edad, si es euploide</translation></message>
<message><source>morula</source><translation>mórula</translation></message>
<message><source>The latest gives the grade and the day, and the others are kept.</source><translation>La última da la calidad y el día, y las demás se conservan.</translation></message>
<message><source>Such as 2417_3 or 2417-3.png. Split at its last separator.</source><translation>Como 2417_3 o 2417-3.png. Se divide por el último separador.</translation></message>
<message><source>Also the final letter, for an embryo that was not cultured further.</source><translation>Es también la letra final de un embrión que no siguió en cultivo.</translation></message>
<message><source>Filled in from a result that says more, such as which chromosome.</source><translation>Se rellena a partir de un resultado que dice más, como de qué cromosoma se trata.</translation></message>
<message><source>Gardner grade, day 5</source><translation>Grado Gardner, día 5</translation></message>
<message><source>Gardner grade, day 6</source><translation>Grado Gardner, día 6</translation></message>
<message><source>Gardner grade, day 7</source><translation>Grado Gardner, día 7</translation></message>
<message><source>Time to second polar body</source><translation>Tiempo al segundo corpúsculo polar</translation></message>
<message><source>Time to pronuclear appearance</source><translation>Tiempo a aparición de pronúcleos</translation></message>
<message><source>Time to pronuclear fading</source><translation>Tiempo a desaparición de pronúcleos</translation></message>
<message><source>Time to 2 cells</source><translation>Tiempo a 2 células</translation></message>
<message><source>Time to 3 cells</source><translation>Tiempo a 3 células</translation></message>
<message><source>Time to 4 cells</source><translation>Tiempo a 4 células</translation></message>
<message><source>Time to 5 cells</source><translation>Tiempo a 5 células</translation></message>
<message><source>Time to 6 cells</source><translation>Tiempo a 6 células</translation></message>
<message><source>Time to 7 cells</source><translation>Tiempo a 7 células</translation></message>
<message><source>Time to 8 cells</source><translation>Tiempo a 8 células</translation></message>
<message><source>Time to 9 cells</source><translation>Tiempo a 9 células</translation></message>
<message><source>Time to start of compaction</source><translation>Tiempo a inicio de compactación</translation></message>
<message><source>Time to morula</source><translation>Tiempo a mórula</translation></message>
<message><source>Time to start of blastulation</source><translation>Tiempo a inicio de blastulación</translation></message>
<message><source>Time to blastocyst</source><translation>Tiempo a blastocisto</translation></message>
<message><source>Time to expanded blastocyst</source><translation>Tiempo a blastocisto expandido</translation></message>
<message><source>Time to hatching</source><translation>Tiempo a eclosión</translation></message>
<message><source>Patient ID</source><translation>ID de paciente</translation></message>
<message><source>A code, never a name.</source><translation>Un código, nunca un nombre.</translation></message>
<message><source>Cycle ID</source><translation>ID de ciclo</translation></message>
<message><source>Names a retrieval, and links it to its embryos and transfers.</source><translation>Identifica una punción y la enlaza con sus embriones y transferencias.</translation></message>
<message><source>Transfer ID</source><translation>ID de transferencia</translation></message>
<message><source>Unique within its cycle.</source><translation>Único dentro de su ciclo.</translation></message>
<message><source>Embryo ID</source><translation>ID de embrión</translation></message>
<message><source>Embryo's other ID</source><translation>Otro ID del embrión</translation></message>
<message><source>What another system calls it. Later files may use either.</source><translation>Como lo llama otro sistema. Los archivos posteriores pueden usar cualquiera de los dos.</translation></message>
<message><source>Well</source><translation>Pocillo</translation></message>
<message><source>Stands for the Embryo ID where there is none, or where only it matches.</source><translation>Hace de ID del embrión cuando no lo hay, o cuando solo él coincide.</translation></message>
<message><source>Retrieval date</source><translation>Fecha de punción</translation></message>
<message><source>Transfer date</source><translation>Fecha de transferencia</translation></message>
<message><source>Beside an embryo, it says which transfer that was in.</source><translation>Junto a un embrión, indica en qué transferencia estuvo.</translation></message>
<message><source>The patient's. It gives her age at retrieval, and is not stored.</source><translation>La de la paciente. Da su edad en la punción y no se guarda.</translation></message>
<message><source>Age at retrieval</source><translation>Edad en la punción</translation></message>
<message><source>Donated oocytes</source><translation>Ovocitos donados</translation></message>
<message><source>BMI</source><translation>IMC</translation></message>
<message><source>AMH</source><translation>AMH</translation></message>
<message><source>Basal FSH</source><translation>FSH basal</translation></message>
<message><source>Antral follicles</source><translation>Folículos antrales</translation></message>
<message><source>Estradiol at transfer</source><translation>Estradiol en la transferencia</translation></message>
<message><source>Progesterone at transfer</source><translation>Progesterona en la transferencia</translation></message>
<message><source>Endometrium</source><translation>Endometrio</translation></message>
<message><source>Indication</source><translation>Indicación</translation></message>
<message><source>Previous pregnancy</source><translation>Embarazo anterior</translation></message>
<message><source>Previous miscarriage</source><translation>Aborto anterior</translation></message>
<message><source>Previous cycles</source><translation>Ciclos anteriores</translation></message>
<message><source>Semen quality</source><translation>Calidad seminal</translation></message>
<message><source>Motile sperm recovered</source><translation>REM</translation></message>
<message><source>Stimulation protocol</source><translation>Protocolo de estimulación</translation></message>
<message><source>Stimulation drugs</source><translation>Fármacos de estimulación</translation></message>
<message><source>Days of stimulation</source><translation>Días de estimulación</translation></message>
<message><source>FSH dose</source><translation>Dosis de FSH</translation></message>
<message><source>LH dose</source><translation>Dosis de LH</translation></message>
<message><source>Oocytes retrieved</source><translation>Ovocitos recuperados</translation></message>
<message><source>Mature oocytes</source><translation>Ovocitos maduros</translation></message>
<message><source>Fertilisation rate</source><translation>Tasa de fecundación</translation></message>
<message><source>Frozen transfer</source><translation>Criotransferencia</translation></message>
<message><source>Endometrial preparation</source><translation>Preparación endometrial</translation></message>
<message><source>Oocytes inseminated</source><translation>Ovocitos inseminados</translation></message>
<message><source>Becomes part of Oocytes inseminated. Beside that column, it also gives the technique.</source><translation>Pasa a formar parte de Ovocitos inseminados. Junto a esa columna, da también la técnica.</translation></message>
<message><source>Oocytes damaged</source><translation>Ovocitos dañados</translation></message>
<message><source>Fertilised, 2PN</source><translation>Fecundados, 2PN</translation></message>
<message><source>Fertilised, 1PN</source><translation>Fecundados, 1PN</translation></message>
<message><source>Fertilised, 3PN</source><translation>Fecundados, 3PN</translation></message>
<message><source>Fertilised, any pronuclei</source><translation>Fecundados, con cualquier número de pronúcleos</translation></message>
<message><source>Embryos cleaved, day 2</source><translation>Embriones divididos, día 2</translation></message>
<message><source>Blastocysts</source><translation>Blastocistos</translation></message>
<message><source>Blastocysts by day 5</source><translation>Blastocistos en día 5</translation></message>
<message><source>Usable blastocysts</source><translation>Blastocistos útiles</translation></message>
<message><source>Embryos frozen</source><translation>Embriones congelados</translation></message>
<message><source>Embryos warmed</source><translation>Embriones desvitrificados</translation></message>
<message><source>Embryos that survived warming</source><translation>Embriones que sobrevivieron</translation></message>
<message><source>PGT cycle</source><translation>Ciclo de PGT</translation></message>
<message><source>Freeze-all</source><translation>Congelación total</translation></message>
<message><source>Embryologist</source><translation>Embriólogo</translation></message>
<message><source>Incubator</source><translation>Incubador</translation></message>
<message><source>Media lot</source><translation>Lote de medio</translation></message>
<message><source>Transferred by</source><translation>Transferido por</translation></message>
<message><source>ASEBIR grade</source><translation>Categoría ASEBIR</translation></message>
<message><source>ASEBIR grade, day 2</source><translation>Grado ASEBIR, día 2</translation></message>
<message><source>ASEBIR grade, day 3</source><translation>Grado ASEBIR, día 3</translation></message>
<message><source>Gardner grade</source><translation>Categoría Gardner</translation></message>
<message><source>Expansion</source><translation>Expansión</translation></message>
<message><source>Inner cell mass</source><translation>Masa celular interna</translation></message>
<message><source>Trophectoderm</source><translation>Trofoectodermo</translation></message>
<message><source>Lab's own grade</source><translation>Grado propio del laboratorio</translation></message>
<message><source>Maturity</source><translation>Madurez</translation></message>
<message><source>An immature oocyte is not an embryo.</source><translation>Un ovocito inmaduro no es un embrión.</translation></message>
<message><source>Oocyte vacuoles</source><translation>Vacuolas del ovocito</translation></message>
<message><source>Oocyte SER clusters</source><translation>Agregados de REL</translation></message>
<message><source>Perivitelline space</source><translation>Espacio perivitelino</translation></message>
<message><source>First polar body</source><translation>Primer corpúsculo polar</translation></message>
<message><source>Pronuclear pattern</source><translation>Patrón pronuclear</translation></message>
<message><source>Pronuclei</source><translation>Pronúcleos</translation></message>
<message><source>Fertilisation check</source><translation>Valoración de la fecundación</translation></message>
<message><source>Gives the pronuclei.</source><translation>Da el número de pronúcleos.</translation></message>
<message><source>Polar bodies, day 1</source><translation>Corpúsculos polares, día 1</translation></message>
<message><source>Pronuclear Z score</source><translation>Puntuación Z pronuclear</translation></message>
<message><source>Cell count</source><translation>Número de células</translation></message>
<message><source>Fragmentation</source><translation>Fragmentación</translation></message>
<message><source>Symmetry</source><translation>Simetría</translation></message>
<message><source>Multinucleation</source><translation>Multinucleación</translation></message>
<message><source>Cells, day 2</source><translation>Células, día 2</translation></message>
<message><source>Fragmentation, day 2</source><translation>Fragmentación, día 2</translation></message>
<message><source>Symmetry, day 2</source><translation>Simetría, día 2</translation></message>
<message><source>Multinucleation, day 2</source><translation>Multinucleación, día 2</translation></message>
<message><source>Cells, day 3</source><translation>Células, día 3</translation></message>
<message><source>Fragmentation, day 3</source><translation>Fragmentación, día 3</translation></message>
<message><source>Symmetry, day 3</source><translation>Simetría, día 3</translation></message>
<message><source>Multinucleation, day 3</source><translation>Multinucleación, día 3</translation></message>
<message><source>Filed under day 2 or day 3, by the Day column.</source><translation>Se asigna al día 2 o al día 3 según la columna Día.</translation></message>
<message><source>KIDScore</source><translation>KIDScore</translation></message>
<message><source>Becomes part of Stored at.</source><translation>Pasa a formar parte de Ubicación.</translation></message>
<message><source>Biopsied</source><translation>Biopsiado</translation></message>
<message><source>It is on hold until its result comes.</source><translation>Queda en espera hasta que llegue su resultado.</translation></message>
<message><source>Biopsy date</source><translation>Fecha de la biopsia</translation></message>
<message><source>Also says that it was biopsied.</source><translation>Indica también que se biopsió.</translation></message>
<message><source>PGT result</source><translation>Resultado PGT</translation></message>
<message><source>Mosaic level</source><translation>Grado de mosaicismo</translation></message>
<message><source>May be part of the result.</source><translation>Puede venir dentro del resultado.</translation></message>
<message><source>PGT result as reported</source><translation>Resultado PGT según el informe</translation></message>
<message><source>PGT-M result</source><translation>Resultado PGT-M</translation></message>
<message><source>PGT-M result as reported</source><translation>Resultado PGT-M según el informe</translation></message>
<message><source>PGT-M cycle</source><translation>Ciclo de PGT-M</translation></message>
<message><source>Or say so in the Indication.</source><translation>O indíquelo en la Indicación.</translation></message>
<message><source>On hold</source><translation>En espera</translation></message>
<message><source>The lab's own word that it must wait.</source><translation>La indicación del propio laboratorio de que debe esperar.</translation></message>
<message><source>Suitable for transfer</source><translation>Apto para transferencia</translation></message>
<message><source>If not, it is on hold.</source><translation>Si no lo es, queda en espera.</translation></message>
<message><source>Arrested</source><translation>Bloqueado</translation></message>
<message><source>May be written in place of a grade.</source><translation>Puede escribirse en lugar de un grado.</translation></message>
<message><source>Status</source><translation>Estado</translation></message>
<message><source>Where the embryo is now.</source><translation>Dónde está ahora el embrión.</translation></message>
<message><source>Freezing date</source><translation>Fecha de vitrificación</translation></message>
<message><source>Discard date</source><translation>Fecha de descarte</translation></message>
<message><source>Also says that it was discarded.</source><translation>Indica también que se descartó.</translation></message>
<message><source>Warming date</source><translation>Fecha de desvitrificación</translation></message>
<message><source>Booked for transfer on</source><translation>Fecha de la reserva</translation></message>
<message><source>Filled in from a transfer that is still to come.</source><translation>Se rellena a partir de una transferencia que aún no se ha hecho.</translation></message>
<message><source>Transferred</source><translation>Transferido</translation></message>
<message><source>Teaches the model.</source><translation>Enseña al modelo.</translation></message>
<message><source>Those transferred, such as 1, 7. One of another cycle is written with that cycle's ID, as 2417-3.</source><translation>Los transferidos, como 1, 7. Uno de otro ciclo se escribe con el ID de ese ciclo, como 2417-3.</translation></message>
<message><source>Positive hCG</source><translation>hCG positiva</translation></message>
<message><source>hCG</source><translation>hCG</translation></message>
<message><source>Pregnant</source><translation>Embarazo</translation></message>
<message><source>Yes means that at least one implanted.</source><translation>Sí significa que implantó al menos uno.</translation></message>
<message><source>Embryos implanted</source><translation>Embriones implantados</translation></message>
<message><source>The number of sacs. Leave it blank until it is known.</source><translation>El número de sacos. Déjelo en blanco hasta conocerlo.</translation></message>
<message><source>Heartbeats</source><translation>Latidos</translation></message>
<message><source>The number seen.</source><translation>El número de latidos vistos.</translation></message>
<message><source>Heartbeat seen</source><translation>Latido visto</translation></message>
<message><source>Where they are not counted.</source><translation>Cuando no se cuentan.</translation></message>
<message><source>Live births</source><translation>Nacidos vivos</translation></message>
<message><source>The number of babies.</source><translation>El número de bebés.</translation></message>
<message><source>Live birth</source><translation>Nacido vivo</translation></message>
<message><source>Outcome in words</source><translation>Resultado en palabras</translation></message>
<message><source>Implanted divided by transferred, as 0.5 or 50%.</source><translation>Implantados entre transferidos, como 0,5 o 50%.</translation></message>
<message><source>Summed over the transfer.</source><translation>Se suma por transferencia.</translation></message>
<message><source>Cycle and embryo ID in one</source><translation>ID de ciclo y embrión juntos</translation></message>
<message><source>Patient and embryo ID in one</source><translation>ID de paciente y embrión juntos</translation></message>
<message><source>Date</source><translation>Fecha</translation></message>
<message><source>Of the cycle, where the file does not say which day it is.</source><translation>Del ciclo, cuando el archivo no dice de qué día se trata.</translation></message>
<message><source>Donor age</source><translation>Edad de la donante</translation></message>
<message><source>Only for donated oocytes. The model then uses it as the age at retrieval.</source><translation>Solo con ovocitos donados. El modelo la usa entonces como edad en la punción.</translation></message>
<message><source>If so, the patient's own age is not used.</source><translation>En ese caso no se usa la edad de la paciente.</translation></message>
<message><source>Estradiol at trigger</source><translation>Estradiol en la descarga</translation></message>
<message><source>Progesterone at trigger</source><translation>Progesterona en la descarga</translation></message>
<message><source>Time infertile</source><translation>Tiempo de esterilidad</translation></message>
<message><source>Years or months, as long as it is always the same.</source><translation>Años o meses, siempre que sea lo mismo en todas las filas.</translation></message>
<message><source>Embryos obtained</source><translation>Embriones obtenidos</translation></message>
<message><source>Oocytes injected</source><translation>Ovocitos microinyectados</translation></message>
<message><source>Good blastocysts</source><translation>Blastocistos de buena calidad</translation></message>
<message><source>As the lab counts them. The published limits are for day 5.</source><translation>Según los cuente el laboratorio. Los límites publicados son del día 5.</translation></message>
<message><source>The letter that the lab recorded.</source><translation>La letra que anotó el laboratorio.</translation></message>
<message><source>Day</source><translation>Día</translation></message>
<message><source>no day, as when nothing was transferred</source><translation>sin día, como cuando no se transfirió nada</translation></message>
<message><source>Day of development. May be given once for the cycle.</source><translation>Día de desarrollo. Puede indicarse una sola vez por ciclo.</translation></message>
<message><source>Technique</source><translation>Técnica</translation></message>
<message><source>Such as 4AB, D5 4AB, BE AB, AB, 2 or morula. Split into expansion, ICM and TE.</source><translation>Como 4AB, D5 4AB, BE AB, AB, 2 o mórula. Se separa en expansión, MCI y TE.</translation></message>
<message><source>A scale of the lab's own, best first.</source><translation>Una escala propia del laboratorio, de mejor a peor.</translation></message>
<message><source>not reached</source><translation>no alcanzado</translation></message>
<message><source>Slide ID</source><translation>ID de placa</translation></message>
<message><source>iDAScore</source><translation>iDAScore</translation></message>
<message><source>not scored</source><translation>sin puntuación</translation></message>
<message><source>Or a karyotype, such as 47,XY,+21. The sex is dropped.</source><translation>O un cariotipo, como 47,XY,+21. El sexo se descarta.</translation></message>
<message><source>In a cycle that has any, only an unaffected embryo is proposed.</source><translation>En un ciclo que tenga alguno, solo se propone un embrión no afecto.</translation></message>
<message><source>Stored at</source><translation>Ubicación</translation></message>
<message><source>Embryos transferred</source><translation>Embriones transferidos</translation></message>
<message><source>IDs of the embryos</source><translation>ID de los embriones</translation></message>
<message><source>A value in IU/L, a bound such as &lt;5, or a word.</source><translation>Un valor en UI/L, un límite como &lt;5 o una palabra.</translation></message>
<message><source>This embryo implanted</source><translation>Este embrión implantó</translation></message>
<message><source>Date of birth</source><translation>Fecha de nacimiento</translation></message>
<message><source>May be given once for the cycle.</source><translation>Puede indicarse una sola vez por ciclo.</translation></message>
<message><source>Zona, day 2</source><translation>Zona pelúcida, día 2</translation></message>
<message><source>Zona, day 3</source><translation>Zona pelúcida, día 3</translation></message>
<message><source>Vacuoles, day 2</source><translation>Vacuolas, día 2</translation></message>
<message><source>Vacuoles, day 3</source><translation>Vacuolas, día 3</translation></message>
<message><source>The dish that holds the wells.</source><translation>La placa que contiene los pocillos.</translation></message>
<message><source>Tank</source><translation>Tanque</translation></message>
<message><source>Canister</source><translation>Canastilla</translation></message>
<message><source>Goblet</source><translation>Gobelete</translation></message>
<message><source>Cane</source><translation>Caña</translation></message>
<message><source>Visotube</source><translation>Visotubo</translation></message>
<message><source>Straw</source><translation>Pajuela</translation></message>
<message><source>Such as tank, canister and straw.</source><translation>Por ejemplo, tanque, canastilla y pajuela.</translation></message>
<message><source>Success rate</source><translation>Tasa de éxito</translation></message>
<message><source>is not a blastocyst's grade, such as 4AB, D5 4AB, BE AB, 2 or morula</source><translation>no es el grado de un blastocisto, como 4AB, D5 4AB, BE AB, 2 o mórula</translation></message>
<message><source>C or early</source><translation>C o temprano</translation></message>
<message><source>D or morula</source><translation>D o mórula</translation></message>
<message><source>uneven</source><translation>asimétrico</translation></message>
<message><source>multinucleated</source><translation>multinucleado</translation></message>
<message><source>few vacuoles</source><translation>vacuolas escasas</translation></message>
<message><source>many vacuoles</source><translation>vacuolas abundantes</translation></message>
<message><source>abnormal zona</source><translation>zona anormal</translation></message>
<message><source>Day {day:.0f}</source><translation>Día {day:.0f}</translation></message>
<message><source>1 cell##of an embryo</source><translation>1 célula</translation></message>
<message><source>{share} frag.</source><translation>{share} frag.</translation></message>
<message><source>Day {day:.0f}; on day {earlier}</source><translation>Día {day:.0f}; en día {earlier}</translation></message>
<message><source>{cells} cells##of an embryo</source><translation>{cells} células</translation></message>
<message><source>cycle</source><translation>ciclo</translation></message>
<message><source>cycles</source><translation>ciclos</translation></message>
<message><source>Not marked as transferred</source><translation>No marcados como transferidos</translation></message>
<message><source>Total</source><translation>Total</translation></message>
<message><source>oocyte</source><translation>ovocito</translation></message>
<message><source>oocytes</source><translation>ovocitos</translation></message>
<message><source>embryo</source><translation>embrión</translation></message>
<message><source>embryos</source><translation>embriones</translation></message>
<message><source>transfer</source><translation>transferencia</translation></message>
<message><source>transfers</source><translation>transferencias</translation></message>
<message><source>Transfers</source><translation>Transferencias</translation></message>
<message><source>Embryos</source><translation>Embriones</translation></message>
<message><source>is not an hCG result, such as 246, &lt;5, positive or negative</source><translation>no es un resultado de hCG, como 246, &lt;5, positivo o negativo</translation></message>
<message><source>is not a list of embryos, such as 1, 7</source><translation>no es una lista de embriones, como 1, 7</translation></message>
<message><source>could be two embryos or a range; write them with commas, as in 1, 7</source><translation>podría ser dos embriones o un intervalo; escríbalos con comas, como 1, 7</translation></message>
<message><source>could end in embryo 1 or embryo 10; write them with a comma and a space, as in 3, 10</source><translation>podría terminar en el embrión 1 o en el 10; escríbalos con coma y espacio, como en 3, 10</translation></message>
<message><source>outcome not known</source><translation>resultado desconocido</translation></message>
<message><source>the outcomes contradict each other</source><translation>los resultados se contradicen</translation></message>
<message><source>not pregnant</source><translation>sin embarazo</translation></message>
<message><source>positive hCG</source><translation>con hCG positiva</translation></message>
<message><source>biochemical pregnancy</source><translation>embarazo bioquímico</translation></message>
<message><source>ectopic pregnancy</source><translation>embarazo ectópico</translation></message>
<message><source>pregnant</source><translation>embarazo</translation></message>
<message><source>heartbeat seen</source><translation>con latido</translation></message>
<message><source>miscarried</source><translation>aborto</translation></message>
<message><source>live birth</source><translation>con nacido vivo</translation></message>
<message><source>no live birth</source><translation>sin nacido vivo</translation></message>
<message><source>a positive hCG</source><translation>una hCG positiva</translation></message>
<message><source>a gestational sac</source><translation>un saco gestacional</translation></message>
<message><source>a heartbeat</source><translation>un latido</translation></message>
<message><source>a live birth</source><translation>un nacido vivo</translation></message>
<message><source>{stage}, no more known yet</source><translation>{stage}, sin más datos aún</translation></message>
<message><source>is not understood; the results accepted are euploid, aneuploid, low mosaic, high mosaic, mosaic, affected, pending, no result, untested, and karyotypes that leave no doubt</source><translation>no se entiende; los resultados admitidos son euploide, aneuploide, mosaico de bajo grado, mosaico de alto grado, mosaico, afecto, pendiente, sin resultado, no analizado y los cariotipos que no dejan duda</translation></message>
<message><source>is not understood; the results accepted are unaffected, unaffected carrier, carrier, affected, pending, no result and untested</source><translation>no se entiende; los resultados admitidos son no afecto, portador sano, portador, afecto, pendiente, sin resultado y no analizado</translation></message>
<message><source>Not transferred</source><translation>Sin transferir</translation></message>
<message><source>There is no cycle "{name}" in the data. IDs must match exactly, zeros included.</source><translation>No hay ningún ciclo «{name}» en los datos. Los ID deben coincidir exactamente, ceros incluidos.</translation></message>
<message><source>Gathering the evidence</source><translation>Reuniendo la evidencia</translation></message>
<message><source>Comparing first choices</source><translation>Comparando las primeras opciones</translation></message>
<message><source>Checking the model's estimates</source><translation>Comprobando las estimaciones del modelo</translation></message>
<message><source>How surprised the model was by the number that implanted. Lower is better.</source><translation>Cuánto sorprendió al modelo el número de embriones que implantaron. Cuanto menor, mejor.</translation></message>
<message><source>The chance that a viable embryo implants in a receptive cycle, with the range that the data allows. It is always loosely known, and changes no order. Both are the anchored model's, whatever the method.</source><translation>La probabilidad de que un embrión viable implante en un ciclo receptivo, con el rango que permiten los datos. Siempre se conoce con poca precisión y no cambia ningún orden. Ambos son los del modelo anclado, sea cual sea el método.</translation></message>
<message><source>Her first</source><translation>La primera</translation></message>
<message><source>Her second</source><translation>La segunda</translation></message>
<message><source>Her third or later</source><translation>La tercera o posterior</translation></message>
<message><source>Age: under 35</source><translation>Edad: menos de 35</translation></message>
<message><source>Age: 35 to 37</source><translation>Edad: de 35 a 37</translation></message>
<message><source>Age: 38 to 40</source><translation>Edad: de 38 a 40</translation></message>
<message><source>Age: over 40</source><translation>Edad: más de 40</translation></message>
<message><source>For pregnancy after a transfer, the AUC is {auc}. Much of that comes from the cycle, which is the same for all its embryos, so it does not show that they are ranked well.</source><translation>Para el embarazo tras una transferencia, el AUC es {auc}. Buena parte se debe al ciclo, común a todos sus embriones, así que no demuestra que estén bien ordenados.</translation></message>
<message><source>{first_date} to {last_date}</source><translation>Del {first_date} al {last_date}</translation></message>
<message><source>Trained on earlier transfers only, the model predicted {predicted:.0%} pregnant in the latest period, and {observed:.0%} were.</source><translation>Entrenado solo con transferencias anteriores, el modelo predijo un {predicted:.0%} de embarazos en el último periodo, y hubo un {observed:.0%}.</translation></message>
<message><source>Prediction</source><translation>Predicción</translation></message>
<message><source>The model beside simpler ones</source><translation>El modelo frente a otros más simples</translation></message>
<message><source>The model</source><translation>El modelo</translation></message>
<message><source>All##transfers</source><translation>Todas</translation></message>
<message><source>With donated oocytes, the age is the donor's.</source><translation>Con ovocitos donados, la edad es la de la donante.</translation></message>
<message><source>The latest period was not tested: that needs dates, and enough transfers before it.</source><translation>No se evaluó el último periodo: hacen falta fechas y suficientes transferencias anteriores.</translation></message>
<message><source>Gain over the grade in this period: {gain}.</source><translation>Ganancia sobre la categoría en este periodo: {gain}.</translation></message>
<message><source>Groups</source><translation>Grupos</translation></message>
<message><source>Two or more embryos</source><translation>Dos o más embriones</translation></message>
<message><source>Pregnancies</source><translation>Embarazos</translation></message>
<message><source>Failures</source><translation>Fallos</translation></message>
<message><source>pregnancy rate</source><translation>tasa de embarazo</translation></message>
<message><source>Predicted from</source><translation>Predicho con</translation></message>
<message><source>Brier score</source><translation>Puntuación de Brier</translation></message>
<message><source>Log-loss</source><translation>Pérdida logarítmica</translation></message>
<message><source>Calibration slope</source><translation>Pendiente de calibración</translation></message>
<message><source>Calibration intercept</source><translation>Intercepto de calibración</translation></message>
<message><source>θ, by profile likelihood</source><translation>θ, por verosimilitud perfilada</translation></message>
<message><source>Group</source><translation>Grupo</translation></message>
<message><source>Predicted</source><translation>Predicho</translation></message>
<message><source>By age at retrieval and by day</source><translation>Por edad en la punción y por día</translation></message>
<message><source>The latest period, predicted from the earlier ones</source><translation>El último periodo, predicho con los anteriores</translation></message>
<message><source>Transferred##embryos</source><translation>Transferidos</translation></message>
<message><source>Twins or more</source><translation>Gestación múltiple</translation></message>
<message><source>Gain over the grade</source><translation>Ganancia sobre la categoría</translation></message>
<message><source>Measure</source><translation>Medida</translation></message>
<message><source>A woman's transfers in turn</source><translation>Las transferencias de una mujer, por orden</translation></message>
<message><source>Value</source><translation>Valor</translation></message>
<message><source>Observed</source><translation>Observado</translation></message>
<message><source>Model</source><translation>Modelo</translation></message>
<message><source>Grade and cycle</source><translation>Categoría y ciclo</translation></message>
<message><source>Grade only</source><translation>Solo la categoría</translation></message>
<message><source>Age only</source><translation>Solo la edad</translation></message>
<message><source>{score} and cycle</source><translation>{score} y ciclo</translation></message>
<message><source>Cycle only</source><translation>Solo el ciclo</translation></message>
<message><source>Of {count:,} single pregnancies that were followed to their end, {expected:.0%} were expected to give a birth, and {observed} did. Each patient was held out in turn.</source><translation>De {count:,} embarazos únicos seguidos hasta el final, se esperaba un nacimiento en el {expected:.0%}, y lo hubo en el {observed}. Cada paciente se dejó fuera por turnos.</translation></message>
<message><source>Pregnancies of the last {days} days wait until all of those have ended. Any that were lost to follow-up after a heartbeat are taken to have ended as the others did. A group needs {least} to be shown.</source><translation>Los embarazos de los últimos {days} días esperan a que todos ellos hayan terminado. Se supone que los que quedaron sin seguimiento tras verse latido terminaron como los demás. Un grupo necesita {least} para mostrarse.</translation></message>
<message><source>Expected</source><translation>Esperado</translation></message>
<message><source>Births</source><translation>Nacimientos</translation></message>
<message><source>All##pregnancies</source><translation>Todos</translation></message>
<message><source>Checking the births</source><translation>Comprobando los nacimientos</translation></message>
<message><source>From a pregnancy to a birth</source><translation>Del embarazo al nacimiento</translation></message>
<message><source>All transferred embryos. Where only some of a transfer implanted, each gets its likely share.</source><translation>Todos los embriones transferidos. Si solo implantaron algunos de una transferencia, a cada uno se le asigna su parte probable.</translation></message>
<message><source>Held-out scores of the transferred embryos. Where curves lie on one another, that part of the model does not tell those embryos apart.</source><translation>Puntuaciones de los embriones transferidos, en pacientes reservadas. Donde las curvas se superponen, esa parte del modelo no distingue esos embriones.</translation></message>
<message><source>Recorded grade</source><translation>Categoría registrada</translation></message>
<message><source>{share:.0%} of grade {grade}</source><translation>el {share:.0%} de la categoría {grade}</translation></message>
<message><source>None implanted</source><translation>Ninguno implantó</translation></message>
<message><source>Some implanted</source><translation>Algunos implantaron</translation></message>
<message><source>All implanted</source><translation>Todos implantaron</translation></message>
<message><source>At least one implanted</source><translation>Al menos uno implantó</translation></message>
<message><source>Outcome not known</source><translation>Resultado desconocido</translation></message>
<message><source>by outcome</source><translation>por resultado</translation></message>
<message><source>Scores</source><translation>Puntuaciones</translation></message>
<message><source>Grade</source><translation>Categoría</translation></message>
<message><source>By grade</source><translation>Por categoría</translation></message>
<message><source>Of transferred embryos, {shares} implanted.</source><translation>De los embriones transferidos, implantó {shares}.</translation></message>
<message><source>Embryos by grade</source><translation>Embriones por categoría</translation></message>
<message><source>Transferred embryos, by the outcome of their transfer</source><translation>Embriones transferidos, por resultado de su transferencia</translation></message>
<message><source>Embryos by grade and fate</source><translation>Embriones por categoría y destino</translation></message>
<message><source>Embryo</source><translation>Embrión</translation></message>
<message><source>Viability</source><translation>Viabilidad</translation></message>
<message><source>Cycle</source><translation>Ciclo</translation></message>
<message><source>Receptivity</source><translation>Receptividad</translation></message>
<message><source>Whole model</source><translation>Modelo entero</translation></message>
<message><source>Chance of implanting</source><translation>Probabilidad de implantar</translation></message>
<message><source>Pregnancy</source><translation>Gestación</translation></message>
<message><source>No pregnancy</source><translation>Sin embarazo</translation></message>
<message><source>by grade</source><translation>por categoría</translation></message>
<message><source>Implanted</source><translation>Implantados</translation></message>
<message><source>Implantation by grade</source><translation>Implantación por categoría</translation></message>
<message><source>The model's first choice has the best recorded grade in {same:.0%} of {count:,} cycles.</source><translation>La primera opción del modelo tiene la mejor categoría registrada en el {same:.0%} de {count:,} ciclos.</translation></message>
<message><source>The {most:,} widest of {count:,}.</source><translation>Las {most:,} mayores diferencias de {count:,}.</translation></message>
<message><source>Cycles where they differ</source><translation>Ciclos en que difieren</translation></message>
<message><source>It puts the better graded first in {agreed:.0%} of pairs of one cycle with different grades.</source><translation>Pone primero al de mejor categoría en el {agreed:.0%} de los pares de un mismo ciclo con categorías distintas.</translation></message>
<message><source>Left out: {no_choice:,} cycles that offered the model no choice, and {ungraded:,} without two grades to compare.</source><translation>Quedan fuera {no_choice:,} ciclos en los que el modelo no tenía elección y {ungraded:,} sin dos grados que comparar.</translation></message>
<message><source>First choices</source><translation>Primeras opciones</translation></message>
<message><source>Model's first</source><translation>Primero del modelo</translation></message>
<message><source>Best graded</source><translation>Mejor categoría</translation></message>
<message><source>Points apart</source><translation>Puntos de diferencia</translation></message>
<message><source>The model's gap between the two chances of implanting.</source><translation>La diferencia, según el modelo, entre las dos probabilidades de implantar.</translation></message>
<message><source>In the latest {cycles:,} cycles, an embryo's chance moves by {moved:.1f} points on average.</source><translation>En los últimos {cycles:,} ciclos, la probabilidad de un embrión varía {moved:.1f} puntos de media.</translation></message>
<message><source>Comparing the models</source><translation>Comparando los modelos</translation></message>
<message><source>Each embryo's chance</source><translation>Probabilidad de cada embrión</translation></message>
<message><source>Comparison</source><translation>Comparación</translation></message>
<message><source>Trained on</source><translation>Entrenado el</translation></message>
<message><source>Method</source><translation>Método</translation></message>
<message><source>Data</source><translation>Datos</translation></message>
<message><source>Check##of a model</source><translation>Validación</translation></message>
<message><source>Only in this one</source><translation>Solo en este</translation></message>
<message><source>The two models</source><translation>Los dos modelos</translation></message>
<message><source>The data has no embryo to which both models give a chance.</source><translation>Los datos no tienen ningún embrión al que ambos modelos den probabilidad.</translation></message>
<message><source>The first choice stays the same in {kept:.0%} of them.</source><translation>La primera opción se mantiene en el {kept:.0%} de ellos.</translation></message>
<message><source>Model in use</source><translation>Modelo en uso</translation></message>
<message><source>New model</source><translation>Modelo nuevo</translation></message>
<message><source>Not checked</source><translation>Sin validar</translation></message>
<message><source>In use</source><translation>En uso</translation></message>
<message><source>New##model</source><translation>Nuevo</translation></message>
<message><source>Mean chance by grade</source><translation>Probabilidad media por categoría</translation></message>
<message><source>Chance</source><translation>Probabilidad</translation></message>
<message><source>Checking the latest period</source><translation>Validando el último periodo</translation></message>
<message><source>Too little data to check a model: {patients} patients have a transfer with a known outcome ({pregnant} with a pregnancy, {failed} with a failure). At least {least} are needed, with {each} of each.</source><translation>Faltan datos para validar un modelo. Pacientes con una transferencia de resultado conocido: {patients} ({pregnant} con un embarazo, {failed} con un fallo). Hacen falta al menos {least}, con {each} de cada tipo.</translation></message>
<message><source>Checking: fold {done} of {count}</source><translation>Validando: partición {done} de {count}</translation></message>
<message><source>These SHAP values describe the model, and not what causes implantation.</source><translation>Estos valores SHAP describen el modelo, no las causas de la implantación.</translation></message>
<message><source>What it leans on</source><translation>En qué se apoya</translation></message>
<message><source>Of an embryo's grades, the order rests most on: {labels}.</source><translation>De la morfología de un embrión, el orden depende sobre todo de: {labels}.</translation></message>
<message><source>Refitted without a fifth of the patients, the model keeps its first choice {kept:.0%} of the time.</source><translation>Reajustado sin una quinta parte de las pacientes, el modelo mantiene su primera opción el {kept:.0%} de las veces.</translation></message>
<message><source>In {count:,} biopsies, the AUC for being euploid is {both}, and {age} from age alone. Each patient was held out in turn, and only the other patients' biopsies taught. Looks cannot replace a biopsy.</source><translation>En {count:,} biopsias, el AUC para ser euploide es {both}, y {age} solo con la edad. Cada paciente se dejó fuera por turnos, y solo enseñaron las biopsias de las demás. La morfología no sustituye a una biopsia.</translation></message>
<message><source>A mosaic result counts as not euploid.</source><translation>Un resultado de mosaico cuenta como no euploide.</translation></message>
<message><source>Embryo and age</source><translation>Embrión y edad</translation></message>
<message><source>Ploidy</source><translation>Ploidía</translation></message>
<message><source>Checking the biopsies</source><translation>Comprobando las biopsias</translation></message>
<message><source>Euploid##embryos</source><translation>Euploides</translation></message>
<message><source>Not euploid</source><translation>No euploides</translation></message>
<message><source>share euploid</source><translation>proporción de euploides</translation></message>
<message><source>Being euploid</source><translation>Ser euploide</translation></message>
<message><source>Letter by rule</source><translation>Letra por reglas</translation></message>
<message><source>This is a cross-check from an editable rule file, not from the official ASEBIR tables. It replaces no letter.</source><translation>Es un contraste a partir de un archivo de reglas editable, no de las tablas oficiales de ASEBIR. No sustituye ninguna letra.</translation></message>
<message><source>What limited the letter</source><translation>Qué limitó la letra</translation></message>
<message><source>The rules, and how far each is verified</source><translation>Las reglas y su grado de verificación</translation></message>
<message><source>The rules give the recorded letter for {same:.0%} of {count:,} fully described embryos.</source><translation>Las reglas dan la letra registrada en el {same:.0%} de {count:,} embriones descritos por completo.</translation></message>
<message><source>For {count:,} with inputs missing they give only a limit, which {within:.0%} respect.</source><translation>En {count:,} con datos incompletos solo dan un límite, que respeta el {within:.0%}.</translation></message>
<message><source>none##no letter</source><translation>ninguna</translation></message>
<message><source>By rule</source><translation>Por reglas</translation></message>
<message><source>Feature</source><translation>Variable</translation></message>
<message><source>When</source><translation>Cuándo</translation></message>
<message><source>At best</source><translation>Como mucho</translation></message>
<message><source>Standing</source><translation>Respaldo</translation></message>
<message><source>Recorded: {letter}</source><translation>Registrada: {letter}</translation></message>
<message><source>How much better the model explained what happened than the grade did, as log-likelihood per 100 transfers.</source><translation>Cuánto mejor que la categoría explicó el modelo lo ocurrido, en log-verosimilitud por 100 transferencias.</translation></message>
<message><source>{transfers} of {patients}</source><translation>{transfers} de {patients}</translation></message>
<message><source>On {amount}, each held out in turn, the gain in log-likelihood was {gain} per 100 transfers (95% interval {low} to {high}). The model counts as better only if all of that is above zero.</source><translation>En {amount}, reservadas por turnos, la ganancia en log-verosimilitud fue de {gain} por 100 transferencias (intervalo del 95%: de {low} a {high}). El modelo solo cuenta como mejor si todo el intervalo queda por encima de cero.</translation></message>
<message><source>Not clearly different from the {grade} grade.</source><translation>Sin diferencia clara con la categoría {grade}.</translation></message>
<message><source>Its AUC of {auc:.2f} is too good to be true: look for a column known only after the transfer.</source><translation>Su AUC de {auc:.2f} es demasiado bueno para ser cierto: busque una columna que solo se conozca tras la transferencia.</translation></message>
<message><source>There is no recorded grade to compare with.</source><translation>No hay categoría registrada con la que comparar.</translation></message>
<message><source>Your {amount} have no ASEBIR or Gardner grade, so the model cannot be shown to beat one.</source><translation>Sus {amount} no tienen categoría ASEBIR ni Gardner, así que no puede demostrarse que el modelo la supere.</translation></message>
<message><source>{amount} (the graded ones, of {total:,})</source><translation>{amount} (las que tienen grado, de {total:,})</translation></message>
<message><source>Worse than the {grade} grade, by too little to matter.</source><translation>Peor que el grado {grade}, pero por tan poco que no importa.</translation></message>
<message><source>Not to be trusted.</source><translation>No es de fiar.</translation></message>
<message><source>Too few transfers have a grade to compare with.</source><translation>Hay muy pocas transferencias con un grado con el que comparar.</translation></message>
<message><source>Only {amount} can be compared. At least {least} patients are needed.</source><translation>Solo se pueden comparar {amount}. Hacen falta al menos {least} pacientes.</translation></message>
<message><source>patient</source><translation>paciente</translation></message>
<message><source>patients</source><translation>pacientes</translation></message>
<message><source>Better than the {grade} grade.</source><translation>Mejor que la categoría {grade}.</translation></message>
<message><source>Worse than the {grade} grade.</source><translation>Peor que la categoría {grade}.</translation></message>
<message><source>No different from the {grade} grade.</source><translation>Sin diferencia con la categoría {grade}.</translation></message>
<message><source>In your {amount}, the grade is all that is recorded of an embryo's quality, so the model adds nothing.</source><translation>En sus {amount}, la categoría es lo único que consta de la calidad del embrión, así que el modelo no aporta nada.</translation></message>
<message><source>Where the two first choices differ, the model expects more of its own. That lead is counted only as far as such leads came true in transfers that the model had not seen. It is an estimate from past transfers, and not the result of a trial.</source><translation>Donde las dos primeras opciones difieren, el modelo espera más de la suya. Esa ventaja cuenta solo en la medida en que ventajas así se cumplieron en transferencias que el modelo no había visto. Es una estimación a partir de transferencias pasadas, y no el resultado de un ensayo.</translation></message>
<message><source>This is an estimate, and not the result of a trial.</source><translation>Es una estimación, y no el resultado de un ensayo.</translation></message>
<message><source>Beside {other}, the model's order is estimated to be worth {worth} pregnancies per 100 first transfers that offer a choice.</source><translation>Frente a {other}, se estima que el orden del modelo supone {worth} gestaciones por cada 100 primeras transferencias en las que hay elección.</translation></message>
<message><source>Gain</source><translation>Ganancia</translation></message>
<message><source>the {grade} grade</source><translation>la categoría {grade}</translation></message>
<message><source>Too few cycles offered a choice to say what the model's order is worth.</source><translation>Hubo elección en muy pocos ciclos para decir cuánto aporta el orden del modelo.</translation></message>
<message><source>Beside</source><translation>Frente a</translation></message>
<message><source>Cycles with a choice</source><translation>Ciclos con elección</translation></message>
<message><source>More pregnancies, estimated</source><translation>Gestaciones de más, estimadas</translation></message>
<message><source>Outcomes foreseen</source><translation>Resultados previstos</translation></message>
<message><source>Each side also knows the cycle, such as the age.</source><translation>Cada lado conoce también el ciclo, como la edad.</translation></message>
<message><source>What it is worth</source><translation>Cuánto aporta</translation></message>
<message><source>Per 100</source><translation>Por cada 100</translation></message>
<message><source>Model's AUC</source><translation>AUC del modelo</translation></message>
<message><source>Its AUC</source><translation>Su AUC</translation></message>
<message><source>Forecasts</source><translation>Previsiones</translation></message>
<message><source>Euploid embryos are checked in the retrievals whose usable embryos were all tested.</source><translation>Los embriones euploides se comprueban en las punciones en que se analizaron todos los embriones útiles.</translation></message>
<message><source>Groups with similar forecasts, with 95% intervals. On the diagonal, the forecasts mean what they say.</source><translation>Grupos de previsión parecida, con intervalos del 95%. En la diagonal, las previsiones se cumplen.</translation></message>
<message><source>Each retrieval was forecast from other patients' retrievals, and from her own earlier ones.</source><translation>Cada punción se previó a partir de las de otras pacientes y de las anteriores de la propia paciente.</translation></message>
<message><source>{stage}: the 90% range held {share:.0%}.</source><translation>{stage}: el rango del 90% incluyó el {share:.0%}.</translation></message>
<message><source>Each stage, in held-out patients</source><translation>Cada etapa, en pacientes reservadas</translation></message>
<message><source>Nothing to transfer</source><translation>Sin embrión transferible</translation></message>
<message><source>Checking the forecasts</source><translation>Comprobando las previsiones</translation></message>
<message><source>Stage##of a forecast</source><translation>Etapa</translation></message>
<message><source>Retrievals</source><translation>Punciones</translation></message>
<message><source>Width of the range</source><translation>Amplitud del rango</translation></message>
<message><source>nothing to transfer</source><translation>nada que transferir</translation></message>
<message><source>That is too few, so take that range as too narrow.</source><translation>Es demasiado poco, así que considere ese rango demasiado estrecho.</translation></message>
<message><source>Within the range</source><translation>Dentro del rango</translation></message>
<message><source>Counts are whole, so a 90% range may hold a little more.</source><translation>Los recuentos son enteros, así que un rango del 90% puede incluir algo más.</translation></message>
<message><source>Matching embryos to cycles</source><translation>Asociando embriones y ciclos</translation></message>
<message><source>Checking grades and outcomes</source><translation>Comprobando categorías y resultados</translation></message>
<message><source>Sorting</source><translation>Ordenando</translation></message>
<message><source>this date of birth gives an age of {age:.0f} at retrieval, in {cycles}. If the column is not the patient's own date of birth, ignore it.</source><translation>esta fecha de nacimiento da una edad de {age:.0f} en la punción, en {cycles}. Si la columna no es la fecha de nacimiento de la paciente, ignórela.</translation></message>
<message><source>A date of birth gives no age without a retrieval date, which is lacking in {cycles}.</source><translation>Una fecha de nacimiento no da la edad sin la fecha de punción, que falta en {cycles}.</translation></message>
<message><source>patient "{name}" has two dates of birth.</source><translation>la paciente «{name}» tiene dos fechas de nacimiento.</translation></message>
<message><source>the date of birth disagrees with the age in {cycles}. Which gives her age at retrieval?</source><translation>la fecha de nacimiento no concuerda con la edad en {cycles}. ¿Cuál da su edad en la punción?</translation></message>
<message><source>the date of birth</source><translation>la fecha de nacimiento</translation></message>
<message><source>the age as written</source><translation>la edad tal como está escrita</translation></message>
<message><source>transfers that are still to come are read as planned, and their embryos as booked: {cycles}.</source><translation>las transferencias que aún no se han hecho se leen como previstas, y sus embriones como reservados: {cycles}.</translation></message>
<message><source>{name}: "{header}" is the name of something that ReproDesk works out itself. Give the column another header, or ignore it.</source><translation>{name}: «{header}» es el nombre de algo que ReproDesk calcula por sí mismo. Ponga otro encabezado a la columna, o ignórela.</translation></message>
<message><source>{where}: cycle {cycle_id} has embryos already, but none called "{embryo_id}" ({rows} in all).</source><translation>{where}: el ciclo {cycle_id} ya tiene embriones, pero ninguno se llama «{embryo_id}» ({rows} en total).</translation></message>
<message><source>{name}: {embryos} matched by {header}, as their IDs are not those of the lab's other records.</source><translation>{name}: {embryos} emparejados por {header}, ya que sus ID no son los de los demás registros del laboratorio.</translation></message>
<message><source>they are further embryos</source><translation>son otros embriones</translation></message>
<message><source>match them by number: {ours} is #{theirs}</source><translation>emparejarlos por su número: {ours} es el #{theirs}</translation></message>
<message><source>row</source><translation>fila</translation></message>
<message><source>rows</source><translation>filas</translation></message>
<message><source>{count:,} cycles ({ids})</source><translation>{count:,} ciclos ({ids})</translation></message>
<message><source>cycle {cycle_id}##after in</source><translation>el ciclo {cycle_id}</translation></message>
<message><source>two values of {header}: {values}</source><translation>dos valores de {header}: {values}</translation></message>
<message><source>That column disagrees in {count:,} places.</source><translation>Esa columna discrepa en {count:,} lugares.</translation></message>
<message><source>"{name}" all but gives the outcome away. If it is known only after the transfer, ignore it, or the model will look far better than it is.</source><translation>«{name}» casi delata el resultado. Si solo se conoce tras la transferencia, ignore la columna, o el modelo parecerá mucho mejor de lo que es.</translation></message>
<message><source>it was known before the transfer</source><translation>se conocía antes de la transferencia</translation></message>
<message><source>{label} disagrees with the column {other}.</source><translation>{label} no concuerda con la columna {other}.</translation></message>
<message><source>The headers do not say on which day these were assessed: {labels}.</source><translation>Los encabezados no dicen en qué día se valoró lo siguiente: {labels}.</translation></message>
<message><source>day 2</source><translation>día 2</translation></message>
<message><source>day 3</source><translation>día 3</translation></message>
<message><source>{name}: "{header}" does not say when it was measured, and may be the basal level.</source><translation>{name}: «{header}» no dice cuándo se midió, y puede ser el nivel basal.</translation></message>
<message><source>ignore it: it is the basal level</source><translation>ignorarla: es el nivel basal</translation></message>
<message><source>it is from the trigger or the transfer</source><translation>es del día de la descarga o de la transferencia</translation></message>
<message><source>Cycle numbers repeat from one patient to another. With her own numbering, cycle 1 of P7 is P7-1.</source><translation>Los números de ciclo se repiten de una paciente a otra. Con su propia numeración, el ciclo 1 de P7 es P7-1.</translation></message>
<message><source>{name}: "{header}" may hold the embryos' IDs, but is not read. Read it as Embryo ID (embryo_id), if it does.</source><translation>{name}: «{header}» puede contener los ID de los embriones, pero no se lee. Si es así, léala como ID de embrión (embryo_id).</translation></message>
<message><source>There are no rows under columns that were recognised, such as Cycle ID, Age or ASEBIR.</source><translation>No hay filas bajo columnas reconocidas, como ID de ciclo, Edad o ASEBIR.</translation></message>
<message><source>each patient's cycles are numbered from 1</source><translation>los ciclos de cada paciente se numeran desde 1</translation></message>
<message><source>a number means one cycle in the lab</source><translation>cada número es un solo ciclo del laboratorio</translation></message>
<message><source>has no embryo IDs, so each cycle's embryos are numbered in the order of their rows</source><translation>no tiene ID de embrión, así que los de cada ciclo se numeran por el orden de sus filas</translation></message>
<message><source>"{header}" holds only numbers, which could be any scale. Say how to read the column: gardner, lab_grade (with a meaning for each number), embryo_feature or ignore.</source><translation>«{header}» solo contiene números, que podrían ser de cualquier escala. Indique cómo leer la columna: como categoría Gardner, como grado propio del laboratorio (con un significado para cada número), como variable del embrión, o ignorarla.</translation></message>
<message><source>each patient has one cycle</source><translation>cada paciente tiene un solo ciclo</translation></message>
<message><source>No column was recognised as the Cycle ID. Choose that column, or say what a cycle is.</source><translation>No se reconoció ninguna columna como ID de ciclo. Elija esa columna o indique qué es un ciclo.</translation></message>
<message><source>nothing in the columns used</source><translation>nada en las columnas usadas</translation></message>
<message><source>{embryos} with no Cycle ID, each put in the cycle named above it.</source><translation>{embryos} sin ID de ciclo; a cada uno se le asigna el ciclo indicado más arriba.</translation></message>
<message><source>the Cycle ID is blank ({rows} in all).</source><translation>el ID de ciclo está en blanco ({rows} en total).</translation></message>
<message><source>"{text}" names several embryos. If the column lists those transferred, read it as "{label}" (embryo_ids).</source><translation>«{text}» nombra varios embriones. Si la columna enumera los transferidos, léala como «{label}» (embryo_ids).</translation></message>
<message><source>the Embryo ID is blank ({rows} in all).</source><translation>el ID de embrión está en blanco ({rows} en total).</translation></message>
<message><source>{where}: nothing says which of this patient's cycles the transfer is of ({rows} in all). Add a Cycle ID column, or write its date beside its embryos.</source><translation>{where}: nada indica a qué ciclo de esta paciente pertenece la transferencia ({rows} en total). Añada una columna con el ID del ciclo, o escriba su fecha junto a sus embriones.</translation></message>
<message><source>number each cycle's embryos in the order of their rows</source><translation>numerar los embriones de cada ciclo en el orden de sus filas</translation></message>
<message><source>"{whole}" does not split into two IDs, as 2417_3 does.</source><translation>«{whole}» no se divide en dos ID, como 2417_3.</translation></message>
<message><source>The headers found are {headers}.</source><translation>Los encabezados encontrados son {headers}.</translation></message>
<message><source>each row is a retrieval</source><translation>cada fila es una punción</translation></message>
<message><source>each row is a transfer of its own</source><translation>cada fila es una transferencia distinta</translation></message>
<message><source>the Patient ID is blank ({rows} in all).</source><translation>el ID de paciente está en blanco ({rows} en total).</translation></message>
<message><source>it repeats {name}</source><translation>repite {name}</translation></message>
<message><source>a patient and a retrieval date name a cycle</source><translation>una paciente y una fecha de punción identifican un ciclo</translation></message>
<message><source>There is no Cycle ID column, so each row is taken as one transfer.</source><translation>No hay columna de ID de ciclo, así que cada fila se toma como una transferencia.</translation></message>
<message><source>has no Embryo ID column to match its embryos with {name}</source><translation>no tiene columna de ID de embrión para asociar sus embriones con {name}</translation></message>
<message><source>no column was recognised</source><translation>no se reconoció ninguna columna</translation></message>
<message><source>it has no rows</source><translation>no tiene filas</translation></message>
<message><source>has no Cycle ID column to link it by. Choose that column</source><translation>no tiene columna de ID de ciclo con la que vincularla. Elija esa columna</translation></message>
<message><source>it has no Cycle ID column</source><translation>no tiene columna de ID de ciclo</translation></message>
<message><source>only its Cycle ID was recognised</source><translation>solo se reconoció su ID de ciclo</translation></message>
<message><source>is hidden, and may be an old copy</source><translation>está oculta y puede ser una copia antigua</translation></message>
<message><source>{where}: both "{first}" and "{second}" have a count.</source><translation>{where}: hay un recuento tanto en «{first}» como en «{second}».</translation></message>
<message><source>they count different oocytes</source><translation>cuentan ovocitos distintos</translation></message>
<message><source>the inseminated include the injected</source><translation>los inseminados incluyen los microinyectados</translation></message>
<message><source>{where}: {header} is both yes and no in {cycles}. If the column is each embryo's own fate, read it as "{label}" (embryo_outcome).</source><translation>{where}: {header} es a la vez sí y no en {cycles}. Si la columna es el resultado de cada embrión, léala como «{label}» (embryo_outcome).</translation></message>
<message><source>embryos listed at several transfers count once, as they were at their own transfer or at the latest.</source><translation>los embriones que figuran en varias transferencias cuentan una vez, tal como estaban en la suya o en la última.</translation></message>
<message><source>a cycle with any yes is pregnant</source><translation>un ciclo con algún sí es un embarazo</translation></message>
<message><source>the outcome of these is not known</source><translation>su resultado se desconoce</translation></message>
<message><source>this embryo is in two transfers. Its ID must be unique within its cycle.</source><translation>este embrión está en dos transferencias. Su ID debe ser único dentro de su ciclo.</translation></message>
<message><source>another row of this embryo has another {label}.</source><translation>otra fila de este embrión tiene otro valor de {label}.</translation></message>
<message><source>Cycle {cycle_id} has {two_values}.</source><translation>El ciclo {cycle_id} tiene {two_values}.</translation></message>
<message><source>Cycle {cycle_id}, embryo {embryo_id} is listed twice, in rows {rows}, with {two_values}.</source><translation>El embrión {embryo_id} del ciclo {cycle_id} figura dos veces, en las filas {rows}, con {two_values}.</translation></message>
<message><source>If they are two embryos, give one of them another number.</source><translation>Si son dos embriones, dé otro número a uno de ellos.</translation></message>
<message><source>Every row has been left out.</source><translation>Se han omitido todas las filas.</translation></message>
<message><source>It is the same for all of a cycle's transfers. If the column describes each transfer, read it as "Another transfer feature" (transfer_feature).</source><translation>Es el mismo en todas las transferencias de un ciclo. Si la columna describe cada transferencia, léala como otra variable de la transferencia (transfer_feature).</translation></message>
<message><source>If these are two transfers of one cycle, add a Transfer date or a Transfer ID column.</source><translation>Si son dos transferencias de un mismo ciclo, añada una columna con la fecha o el ID de la transferencia.</translation></message>
<message><source>The rows are taken as one transfer because "{header}" is read as the Transfer ID.</source><translation>Las filas se toman como una sola transferencia porque «{header}» se lee como ID de transferencia.</translation></message>
<message><source>If the column is each embryo's own fate, read it as "{label}" (embryo_outcome).</source><translation>Si la columna es el resultado de cada embrión, léala como «{label}» (embryo_outcome).</translation></message>
<message><source>"{name}" is read as a feature of each transfer.</source><translation>«{name}» se lee como una variable de cada transferencia.</translation></message>
<message><source>embryo {embryo_id} of cycle {cycle_id} is in two transfers ({rows} in all).</source><translation>el embrión {embryo_id} del ciclo {cycle_id} está en dos transferencias ({rows} en total).</translation></message>
<message><source>a transfer lists this embryo, but here it was not transferred ({rows} in all).</source><translation>una transferencia incluye este embrión, pero aquí consta como no transferido ({rows} en total).</translation></message>
<message><source>cycle {cycle_id} has no embryo {embryo_id} ({rows} in all).</source><translation>el ciclo {cycle_id} no tiene un embrión {embryo_id} ({rows} en total).</translation></message>
<message><source>cycle {cycle_id} has no such {label} on the sheet that lists its transfers ({rows} in all).</source><translation>el ciclo {cycle_id} no tiene ese valor de {label} en la hoja de sus transferencias ({rows} en total).</translation></message>
<message><source>The embryos with a {label} are taken as transferred.</source><translation>Los embriones con {label} se toman como transferidos.</translation></message>
<message><source>cycle {cycle_id} has several transfers, and this row does not say which it belongs to ({rows} in all).</source><translation>el ciclo {cycle_id} tiene varias transferencias y esta fila no dice a cuál pertenece ({rows} en total).</translation></message>
<message><source>"{header}" is read as {label}.</source><translation>«{header}» se lee como {label}.</translation></message>
<message><source>{label} disagrees with {count} in {cycles}.</source><translation>{label} no concuerda con {count} en {cycles}.</translation></message>
<message><source>The outcome is blank for {blank:,} of {transfers}.</source><translation>El resultado está en blanco en {blank:,} de {transfers}.</translation></message>
<message><source>more sacs than embryos transferred in {cycles}: taken as identical twinning.</source><translation>más sacos que embriones transferidos en {cycles}: se toma como gemelaridad monocigótica.</translation></message>
<message><source>the number is right</source><translation>el número es correcto</translation></message>
<message><source>the yes or no is right</source><translation>el sí o el no es correcto</translation></message>
<message><source>a success rate of {rate:g} is no whole number of the {sent:.0f} transferred, in {cycles}.</source><translation>una tasa de éxito de {rate:g} no da un número entero de embriones (transferidos: {sent:.0f}), en {cycles}.</translation></message>
<message><source>this embryo implanted but is not marked as transferred.</source><translation>este embrión implantó, pero no está marcado como transferido.</translation></message>
<message><source>the outcomes contradict each other in {cycles}, as a sac after a negative hCG does. Those do not teach the model.</source><translation>los resultados se contradicen en {cycles}, como un saco tras una hCG negativa. Esos no enseñan al modelo.</translation></message>
<message><source>a pregnancy with no recorded transfer in {cycles}; it does not teach the model.</source><translation>un embarazo sin transferencia registrada en {cycles}; no enseña al modelo.</translation></message>
<message><source>a failure with no recorded transfer in {cycles}; it does not teach the model.</source><translation>un fallo sin transferencia registrada en {cycles}; no enseña al modelo.</translation></message>
<message><source>{label} disagrees with the other outcome column in {cycles}.</source><translation>{label} no concuerda con la otra columna de resultado en {cycles}.</translation></message>
<message><source>more sacs than embryos transferred in {cycles}, far more often than embryos split. Check what the two columns count, or give their codes a meaning.</source><translation>más sacos que embriones transferidos en {cycles}, mucho más a menudo de lo que se dividen los embriones. Compruebe qué cuentan las dos columnas, o dé un significado a sus códigos.</translation></message>
<message><source>not known yet</source><translation>aún no se sabe</translation></message>
<message><source>no pregnancy</source><translation>sin embarazo</translation></message>
<message><source>they are identical twins</source><translation>son gemelos idénticos</translation></message>
<message><source>Does blank mean failed or pending?</source><translation>¿En blanco significa fallo o pendiente?</translation></message>
<message><source>keep them on hold, to be settled cycle by cycle</source><translation>dejarlos en espera, para resolverlo ciclo a ciclo</translation></message>
<message><source>each of these conditions is recessive, so its carriers are unaffected</source><translation>todas estas enfermedades son recesivas, así que sus portadores son sanos</translation></message>
<message><source>{where}: "{cell}" is harmless only if the condition is recessive. Cycles with a carrier: {cycles}.</source><translation>{where}: «{cell}» solo es inocuo si la enfermedad es recesiva. Ciclos con algún portador: {cycles}.</translation></message>
<message><source>another sheet has a worse result for this embryo, and the worse counts.</source><translation>otra hoja tiene un resultado peor para este embrión, y cuenta el peor.</translation></message>
<message><source>{repeats} listed again with nothing that disagrees, and counted once.</source><translation>Repeticiones sin discrepancias, que se cuentan una sola vez: {repeats}.</translation></message>
<message><source>The cycle IDs {ids} differ only in capitals or leading zeros.</source><translation>Los ID de ciclo {ids} solo difieren en mayúsculas o ceros iniciales.</translation></message>
<message><source>{address}: cycle {cycle_id} has {count:,} embryos, and the limit is {most}. Check which column is read as the Cycle ID.</source><translation>{address}: el ciclo {cycle_id} tiene {count:,} embriones y el límite es {most}. Compruebe qué columna se lee como ID de ciclo.</translation></message>
<message><source>{where}: cycle {cycle_id} has two rows for embryo {embryo_id}, which differ under "{header}". If they are two embryos, give one of them another number.</source><translation>{where}: el ciclo {cycle_id} tiene dos filas del embrión {embryo_id}, que difieren en «{header}». Si son dos embriones, dé otro número a uno de ellos.</translation></message>
<message><source>they are one embryo</source><translation>son un solo embrión</translation></message>
<message><source>{where}: cycle {cycle_id} has two rows, which differ under "{header}". If they are two embryos or two transfers, read the column that tells them apart as their ID or date.</source><translation>{where}: el ciclo {cycle_id} tiene dos filas, que difieren en «{header}». Si son dos embriones o dos transferencias, lea la columna que los distingue como su ID o su fecha.</translation></message>
<message><source>count them once</source><translation>contarlas una sola vez</translation></message>
<message><source>Identical rows with no ID ({rows} in all): {pairs}. Each counts, but the checks treat a row and its copies as one patient, so that no model is tested on a row that it learned from.</source><translation>Filas idénticas sin ID ({rows} en total): {pairs}. Todas cuentan, pero las comprobaciones tratan una fila y sus copias como una sola paciente, para que ningún modelo se pruebe con una fila de la que aprendió.</translation></message>
<message><source>their cycle was left out</source><translation>se omitió su ciclo</translation></message>
<message><source>there are transfers of {cycles}, missing from {sheets}.</source><translation>hay transferencias de {cycles}, que no figura en {sheets}.</translation></message>
<message><source>the same embryo again</source><translation>embrión repetido</translation></message>
<message><source>the same cycle again</source><translation>ciclo repetido</translation></message>
<message><source>they are different cycles</source><translation>son ciclos distintos</translation></message>
<message><source>there are embryos of {cycles}, missing from {sheets}.</source><translation>hay embriones en {cycles}, sin fila en {sheets}.</translation></message>
<message><source>If they are one cycle, write them alike.</source><translation>Si son un mismo ciclo, escríbalos igual.</translation></message>
<message><source>They were kept as different cycles.</source><translation>Se mantienen como ciclos distintos.</translation></message>
<message><source>{name} has no embryo IDs, and would change embryos that the workspace has in {cycles}. In another order, one embryo would get another's grade or result. If you are not sure, add an Embryo ID column.</source><translation>{name} no tiene ID de embrión, y cambiaría embriones que el espacio de trabajo tiene en {cycles}. En otro orden, un embrión recibiría el grado o el resultado de otro. Si tiene dudas, añada una columna ID de embrión.</translation></message>
<message><source>each cycle's rows are in the order of its embryos' numbers</source><translation>las filas de cada ciclo siguen el orden de los números de sus embriones</translation></message>
<message><source>{where}: no other sheet has an embryo {embryo_id} in cycle {cycle_id} ({rows} in all). Write the IDs alike in both.</source><translation>{where}: ninguna otra hoja tiene un embrión {embryo_id} en el ciclo {cycle_id} ({rows} en total). Escriba los ID igual en ambas.</translation></message>
<message><source>{where}: no other sheet has embryos of cycle {cycle_id}, nor has any earlier import ({rows} in all). If the ID is mistyped, correct it, or the real embryo will lack this result.</source><translation>{where}: ninguna otra hoja tiene embriones del ciclo {cycle_id}, ni ninguna importación anterior ({rows} en total). Si el ID está mal escrito, corríjalo, o el embrión real se quedará sin este resultado.</translation></message>
<message><source>{where}: cycle {cycle_id} is new, but the workspace has PGT results and no grades under {other}. If they are one cycle, write the IDs alike, or these embryos will pass for untested.</source><translation>{where}: el ciclo {cycle_id} es nuevo, pero el espacio de trabajo tiene resultados de PGT sin grados bajo {other}. Si son un mismo ciclo, escriba los ID igual, o estos embriones pasarán por no analizados.</translation></message>
<message><source>Cycle {cycle_id} has an embryo of that number with no result.</source><translation>El ciclo {cycle_id} tiene un embrión con ese número y sin resultado.</translation></message>
<message><source>they are further cycles</source><translation>son otros ciclos</translation></message>
<message><source>If that column holds the embryos' numbers, read it as "{label}" (embryo_ids).</source><translation>Si esa columna contiene los números de los embriones, léala como «{label}» (embryo_ids).</translation></message>
<message><source>No column says how many embryos were transferred.</source><translation>Ninguna columna dice cuántos embriones se transfirieron.</translation></message>
<message><source>it is not known whether this embryo was transferred, nor how many of its cycle were. Give one or the other.</source><translation>no se sabe si este embrión se transfirió, ni cuántos de su ciclo. Indique una de las dos cosas.</translation></message>
<message><source>blanks under Transferred were read as no.</source><translation>las celdas en blanco de Transferido se leyeron como no.</translation></message>
<message><source>cycle {cycle_id} has {stated:.0f} transferred, but {marked} of its embryos marked as transferred.</source><translation>en el ciclo {cycle_id} el número de transferidos es {stated:.0f}, pero el de embriones marcados como transferidos es {marked}.</translation></message>
<message><source>some embryos transferred in {cycles} are not listed, and count as ungraded.</source><translation>algunos embriones transferidos en {cycles} no figuran y cuentan como sin clasificar.</translation></message>
<message><source>No cycle lists more embryos than it transferred, so all are taken as transferred.</source><translation>Ningún ciclo incluye más embriones de los que transfirió, así que todos se toman como transferidos.</translation></message>
<message><source>every row was transferred</source><translation>se transfirieron todos</translation></message>
<message><source>it is not known which were</source><translation>no se sabe cuáles</translation></message>
<message><source>No column says which embryos were transferred.</source><translation>Ninguna columna dice qué embriones se transfirieron.</translation></message>
<message><source>each transfer was of one embryo</source><translation>cada transferencia fue de un embrión</translation></message>
<message><source>it is not known, so these do not teach the model</source><translation>no se sabe, así que el modelo no aprende de ellas</translation></message>
<message><source>The counts differ in {cycles}.</source><translation>Los recuentos difieren en {cycles}.</translation></message>
<message><source>ignore it: it says nothing against any embryo</source><translation>ignorarla: no dice nada en contra de ningún embrión</translation></message>
<message><source>{where}: "{cell}" may mean that an embryo must not be transferred, but the column "{header}" is not read. Read it as {label} ({field}), or choose to ignore it.</source><translation>{where}: «{cell}» puede significar que un embrión no debe transferirse, pero la columna «{header}» no se lee. Léala como {label} ({field}) o elija ignorarla.</translation></message>
<message><source>{name}: the column "{header}" is not read, but may say that an embryo must not be transferred. Read it as {label} ({field}), or choose to ignore it.</source><translation>{name}: la columna «{header}» no se lee, pero puede indicar que un embrión no debe transferirse. Léala como {label} ({field}) o elija ignorarla.</translation></message>
<message><source>{name}: the embryo in row {row} {how}, which may mean that it must not be transferred.</source><translation>{name}: el embrión de la fila {row} {how}, lo que puede significar que no debe transferirse.</translation></message>
<message><source>put the embryos beside such words on hold ({count:,} in this file)</source><translation>dejar en espera los embriones con esas indicaciones ({count:,} en este archivo)</translation></message>
<message><source>is struck through</source><translation>está tachado</translation></message>
<message><source>has the note "{text}"</source><translation>tiene la nota «{text}»</translation></message>
<message><source>is named in the footnote "{text}"</source><translation>se nombra en la nota al pie «{text}»</translation></message>
<message><source>is on a sheet with that name</source><translation>está en una hoja con ese nombre</translation></message>
<message><source>holds PGT results, but no Cycle ID and Embryo ID to match them by</source><translation>contiene resultados de PGT, pero no un ID de ciclo y un ID de embrión con los que asociarlos</translation></message>
<message><source>{where}: "{header}" has no number above 2, so it may hold codes. If it does, read it as "{label}" (hcg_positive).</source><translation>{where}: «{header}» no tiene ningún número mayor que 2, así que puede contener códigos. Si es así, léala como «{label}» (hcg_positive).</translation></message>
<message><source>{where}: an hCG of {value} is positive in some labs and negative in others. What is your cut-off?</source><translation>{where}: una hCG de {value} es positiva en unos laboratorios y negativa en otros. ¿Cuál es su punto de corte?</translation></message>
<message><source>a cavitated blastocyst, Gardner's 2</source><translation>un blastocisto cavitado, el 2 de Gardner</translation></message>
<message><source>ICM B and trophectoderm C</source><translation>MCI B y trofoectodermo C</translation></message>
<message><source>"BC" alone can be a stage or two letters.</source><translation>«BC» a secas puede ser un estadio o dos letras.</translation></message>
<message><source>this hCG could be positive or negative, so it counts as not known.</source><translation>esta hCG podría ser positiva o negativa, así que cuenta como desconocida.</translation></message>
<message><source>positive from {value} IU/L</source><translation>positiva desde {value} UI/L</translation></message>
<message><source>they are levels in IU/L, and so all negative</source><translation>son niveles en UI/L y, por tanto, todos negativos</translation></message>
<message><source>{level:.0%} interval</source><translation>intervalo del {level:.0%}</translation></message>
<message><source>This model has not been checked against your own grading.</source><translation>Este modelo no se ha validado frente a su propia clasificación.</translation></message>
<message><source>Birth</source><translation>Nacimiento</translation></message>
<message><source>Euploid, if tested</source><translation>Euploide, si se analiza</translation></message>
<message><source>Best in</source><translation>Mejor en</translation></message>
<message><source>Against the grade</source><translation>Frente a la categoría</translation></message>
<message><source>The chance that this embryo implants if it is transferred in this cycle, with implanting meaning the outcome that the model learned.</source><translation>La probabilidad de que este embrión implante si se transfiere en este ciclo, entendiendo por implantar el resultado que aprendió el modelo.</translation></message>
<message><source>Where the chance probably lies, given the amount of data and what is not recorded.</source><translation>Dónde es de esperar que esté la probabilidad, según la cantidad de datos y lo que no consta.</translation></message>
<message><source>The chance of a baby once this embryo is transferred, allowing for miscarriage at her age. Outlook also allows for losing it at warming.</source><translation>La probabilidad de tener un bebé una vez transferido este embrión, contando con el riesgo de aborto a su edad. Pronóstico cuenta además con perderlo en la desvitrificación.</translation></message>
<message><source>For an untested blastocyst, the chance that a biopsy would find it euploid.</source><translation>Para un blastocisto sin analizar, la probabilidad de que una biopsia lo encontrara euploide.</translation></message>
<message><source>Of many models that fit the data about equally well, the share that put this embryo first. It is not the chance of implanting.</source><translation>De muchos modelos que se ajustan a los datos casi igual de bien, la proporción que pone primero a este embrión. No es la probabilidad de implantar.</translation></message>
<message><source>Marks an embryo placed before one with a better grade, or after one with a worse.</source><translation>Señala un embrión situado antes que otro de mejor categoría, o después de otro de peor.</translation></message>
<message><source>A score from 0 to 1 that orders the embryos of a cycle. It is not a fact about the embryo.</source><translation>Una puntuación de 0 a 1 que ordena los embriones de un ciclo. No es un hecho sobre el embrión.</translation></message>
<message><source>It has not been shown to rank better than grading alone.</source><translation>No se ha demostrado que priorice mejor que la clasificación morfológica sola.</translation></message>
<message><source>simulated transfer</source><translation>transferencia simulada</translation></message>
<message><source>simulated transfers</source><translation>transferencias simuladas</translation></message>
<message><source>It has not been checked against grading alone.</source><translation>No se ha comparado con la clasificación morfológica.</translation></message>
<message><source>Do not rely on it: it seems to use something that is known only after the transfer.</source><translation>No se fíe de él: parece usar algo que solo se sabe después de la transferencia.</translation></message>
<message><source>It learned from no embryo grades, so it cannot rank embryos.</source><translation>Aprendió sin la calidad embrionaria, así que no puede priorizar embriones.</translation></message>
<message><source>So far it does better than grading alone.</source><translation>Por ahora acierta más que la clasificación morfológica sola.</translation></message>
<message><source>So far it is a little worse than grading alone, by too little to matter.</source><translation>Por ahora acierta algo menos que la clasificación morfológica sola, pero por tan poco que no importa.</translation></message>
<message><source>So far it does worse than grading alone: go by the grade.</source><translation>Por ahora acierta menos que la clasificación morfológica sola: guíese por la morfología.</translation></message>
<message><source>So far it ranks about as well as grading alone.</source><translation>Por ahora prioriza más o menos igual que la clasificación morfológica sola.</translation></message>
<message><source>Its chances are of {outcome}, as the lab's data does not follow sacs.</source><translation>Sus probabilidades son de {outcome}, porque los datos del laboratorio no siguen los sacos.</translation></message>
<message><source>It was trained without embryo grades: it predicts transfers, but cannot rank embryos.</source><translation>Se entrenó sin categorías embrionarias: predice transferencias, pero no puede ordenar embriones.</translation></message>
<message><source>The published method gives no intervals, and with little data it can rank worse than the grade.</source><translation>El método publicado no da intervalos y, con pocos datos, puede ordenar peor que la categoría.</translation></message>
<message><source>None##of features</source><translation>Ninguna</translation></message>
<message><source>Outcome learned</source><translation>Resultado aprendido</translation></message>
<message><source>Transfers with a known outcome</source><translation>Transferencias con resultado conocido</translation></message>
<message><source>Embryos in those transfers</source><translation>Embriones en esas transferencias</translation></message>
<message><source>Pregnancies followed to their end</source><translation>Gestaciones seguidas hasta el final</translation></message>
<message><source>Biopsy results learned from</source><translation>Resultados de biopsia de los que aprendió</translation></message>
<message><source>Embryo features</source><translation>Variables del embrión</translation></message>
<message><source>Cycle features</source><translation>Variables del ciclo</translation></message>
<message><source>Seed</source><translation>Semilla</translation></message>
<message><source>Data fingerprint</source><translation>Huella de los datos</translation></message>
<message><source>Not recorded</source><translation>No consta</translation></message>
<message><source>Too few to learn from</source><translation>Muy pocas para aprender</translation></message>
<message><source>Training: start {restart} of {restarts}</source><translation>Entrenando: inicio {restart} de {restarts}</translation></message>
<message><source>Import the grades, with the Cycle ID and the Embryo ID.</source><translation>Importe la calidad embrionaria, con el ID del ciclo y el del embrión.</translation></message>
<message><source>No transfer has a known outcome, so there is nothing to learn from yet.</source><translation>Ninguna transferencia tiene un resultado conocido, así que aún no hay de qué aprender.</translation></message>
<message><source>There is no Patient ID, so a woman's cycles cannot be kept together when the model is checked.</source><translation>No hay ID de paciente, así que los ciclos de una mujer no pueden mantenerse juntos al comprobar el modelo.</translation></message>
<message><source>Sacs are not followed, so the chances will be of {outcome}.</source><translation>No se siguen los sacos, así que las probabilidades serán de {outcome}.</translation></message>
<message><source>Transfers left out because their outcomes contradict each other: {count:,}.</source><translation>Transferencias excluidas porque sus resultados se contradicen: {count:,}.</translation></message>
<message><source>Age is missing for {share:.0%} of the embryos transferred from the patient's own eggs, and nothing matters more to a chance. Import her age, or her date of birth and the retrieval date.</source><translation>Falta la edad en el {share:.0%} de los embriones transferidos de ovocitos propios, y nada pesa más en una probabilidad. Importe su edad, o su fecha de nacimiento y la de la punción.</translation></message>
<message><source>The donor's age is missing for {share:.0%} of the embryos transferred from donated eggs.</source><translation>Falta la edad de la donante en el {share:.0%} de los embriones transferidos de ovocitos donados.</translation></message>
<message><source>No transferred embryo has a grade, so the model will predict transfers but not rank embryos.</source><translation>Ningún embrión transferido tiene grado, así que el modelo predecirá transferencias pero no ordenará embriones.</translation></message>
<message><source>{share:.0%} of the embryos transferred have no grade at all.</source><translation>El {share:.0%} de los embriones transferidos no tiene ningún grado.</translation></message>
<message><source>{count:,} blastocysts were transferred with no blastocyst grade. Check that its column is read.</source><translation>Se transfirieron {count:,} blastocistos sin grado de blastocisto. Compruebe que se lee su columna.</translation></message>
<message><source>No outcomes</source><translation>Sin resultados</translation></message>
<message><source>Enter each outcome when it is known, or import a newer export.</source><translation>Anote cada resultado cuando se conozca, o importe una exportación más reciente.</translation></message>
<message><source>Number of sacs</source><translation>Número de sacos</translation></message>
<message><source>Outcomes that disagree</source><translation>Resultados contradictorios</translation></message>
<message><source>Correct them under Rows.</source><translation>Corríjalos en la pestaña Filas.</translation></message>
<message><source>Embryo grades</source><translation>Calidad embrionaria</translation></message>
<message><source>this older model may rate a worse grade above a better one. Train it again.</source><translation>este modelo antiguo puede valorar una categoría peor por encima de otra mejor. Vuelva a entrenarlo.</translation></message>
<message><source>the model gives none for a mosaic embryo, whose chance depends on more than the lab records.</source><translation>el modelo no la da para un embrión en mosaico, cuya probabilidad depende de más de lo que registra el laboratorio.</translation></message>
<message><source>the model does not learn the chance of an embryo with this PGT result.</source><translation>el modelo no aprende la probabilidad de un embrión con este resultado de PGT.</translation></message>
<message><source>the model saw too few transfers to women of her age. Check it, or train again once there are more.</source><translation>el modelo vio muy pocas transferencias a mujeres de su edad. Compruébela, o vuelva a entrenar cuando haya más.</translation></message>
<message><source>the model saw too few transfers like this one ({label}: {value}). Check the value, or train again once there are more.</source><translation>el modelo vio muy pocas transferencias como esta ({label}: {value}). Compruebe el valor, o vuelva a entrenar cuando haya más.</translation></message>
<message><source>the model failed its check. See the evidence, and train another.</source><translation>el modelo no superó su comprobación. Consulte la evidencia y entrene otro.</translation></message>
<message><source>the model was trained on {stages} only. Train it with transfers at this stage too.</source><translation>el modelo se entrenó solo con {stages}. Entrénelo también con transferencias en este estadio.</translation></message>
<message><source>the embryo has none of the grades that the model uses at its stage. Record them.</source><translation>el embrión no tiene ninguna de las valoraciones que usa el modelo en su estadio. Regístrelas.</translation></message>
<message><source>the model has not learned what a day after the fifth costs. Train it on data with the days.</source><translation>el modelo no ha aprendido cuánto resta un día posterior al quinto. Entrénelo con datos que incluyan el día.</translation></message>
<message><source>the model saw too few transfers of euploid embryos. Train it again once there are {least}.</source><translation>el modelo vio muy pocas transferencias de embriones euploides. Vuelva a entrenarlo cuando haya {least}.</translation></message>
<message><source>the model saw too few transfers of untested embryos. Train it again once there are {least}.</source><translation>el modelo vio muy pocas transferencias de embriones sin analizar. Vuelva a entrenarlo cuando haya {least}.</translation></message>
<message><source>the model has not learned age, and this one is far from average. Train it on data with ages.</source><translation>el modelo no ha aprendido la edad, y esta se aleja de la media. Entrénelo con datos que incluyan la edad.</translation></message>
<message><source>No chance is given: {why}</source><translation>No se da probabilidad: {why}</translation></message>
<message><source>the model was trained without embryo grades. Train it on data that has them.</source><translation>el modelo se entrenó sin categorías embrionarias. Entrénelo con datos que las tengan.</translation></message>
<message><source>the patient's age is not recorded. Enter it.</source><translation>no consta la edad de la paciente. Introdúzcala.</translation></message>
<message><source>the donor's age is not recorded. Enter it.</source><translation>no consta la edad de la donante. Introdúzcala.</translation></message>
<message><source>Anchored</source><translation>Anclado</translation></message>
<message><source>Published EM, logistic regression</source><translation>EM publicado, regresión logística</translation></message>
<message><source>Published EM, random forest</source><translation>EM publicado, bosque aleatorio</translation></message>
<message><source>Published EM, gradient boosting</source><translation>EM publicado, gradient boosting</translation></message>
<message><source>{name} is not a model of embryos.</source><translation>{name} no es un modelo de embriones.</translation></message>
<message><source>The model learned "{name}" as numbers, but the data now has words. Train again.</source><translation>El modelo aprendió «{name}» como números, pero ahora los datos tienen palabras. Entrene de nuevo.</translation></message>
<message><source>The model learned "{name}" as words, but the data now has numbers. Train again.</source><translation>El modelo aprendió «{name}» como palabras, pero ahora los datos tienen números. Entrene de nuevo.</translation></message>
<message><source>Preparing the transfers</source><translation>Preparando las transferencias</translation></message>
<message><source>Too little data to train: {transfers} with a known outcome ({found}). At least {least} are needed, with at least {each} pregnancies and {each} failures among them.</source><translation>Faltan datos para entrenar: {transfers} con resultado conocido ({found}). Hacen falta al menos {least}, con un mínimo de {each} embarazos y {each} fallos.</translation></message>
<message><source>Check that the outcome and the embryos transferred are among the columns read.</source><translation>Compruebe que el resultado y los embriones transferidos están entre las columnas leídas.</translation></message>
<message><source>pregnancy</source><translation>embarazo</translation></message>
<message><source>pregnancies</source><translation>embarazos</translation></message>
<message><source>failure</source><translation>fallo</translation></message>
<message><source>failures</source><translation>fallos</translation></message>
<message><source>From her latest cycle, which does not tell her age today: check it. Changes here are not stored.</source><translation>De su último ciclo, que no permite saber su edad actual: compruébela. Los cambios hechos aquí no se guardan.</translation></message>
<message><source>Nothing that is typed here is stored.</source><translation>Nada de lo que se escribe aquí se guarda.</translation></message>
<message><source>From her cycle of {date}, when she was {age}. Her age is brought up to today: check it. Changes here are not stored.</source><translation>De su ciclo del {date}, cuando tenía {age}. La edad se ha puesto al día: compruébela. Los cambios hechos aquí no se guardan.</translation></message>
<message><source>egg reserve test (AMH) {value}</source><translation>análisis de reserva de óvulos (AMH) {value}</translation></message>
<message><source>follicles seen on the scan: {count}</source><translation>folículos vistos en la ecografía: {count}</translation></message>
<message><source>earlier egg collections: {count}</source><translation>extracciones de óvulos anteriores: {count}</translation></message>
<message><source>The true number is probably in the range in brackets.</source><translation>El número real está probablemente en el margen que va entre paréntesis.</translation></message>
<message><source>The figures come from the results of {count:,} embryo transfers, as they were known on {date}.</source><translation>Las cifras proceden de los resultados de {count:,} transferencias de embriones, tal como se conocían el {date}.</translation></message>
<message><source>Nobody can say what will happen to you. Talk these figures over with your doctor.</source><translation>Nadie puede saber qué ocurrirá en su caso. Comente estas cifras con su equipo médico.</translation></message>
<message><source>Would have {goal}</source><translation>Tendrían {goal}</translation></message>
<message><source>Would not</source><translation>Las demás</translation></message>
<message><source>What these figures assume</source><translation>Qué suponen estas cifras</translation></message>
<message><source>These figures are not of babies born: some pregnancies end in a miscarriage.</source><translation>Estas cifras no son de bebés nacidos: algunos embarazos terminan en un aborto espontáneo.</translation></message>
<message><source>no figure##for the couple</source><translation>sin cifra</translation></message>
<message><source>a baby</source><translation>un bebé</translation></message>
<message><source>a pregnancy##for the couple</source><translation>un embarazo</translation></message>
<message><source>a positive pregnancy test##for the couple</source><translation>una prueba de embarazo positiva</translation></message>
<message><source>Eggs collected</source><translation>Óvulos extraídos</translation></message>
<message><source>Embryos that grow for five or six days</source><translation>Embriones que crecen cinco o seis días</translation></message>
<message><source>Embryos good enough to transfer or freeze</source><translation>Embriones aptos para transferir o congelar</translation></message>
<message><source>Embryos with the usual number of chromosomes, if tested</source><translation>Embriones con el número normal de cromosomas, si se analizan</translation></message>
<message><source>One egg collection</source><translation>Una extracción de óvulos</translation></message>
<message><source>Up to two egg collections</source><translation>Hasta dos extracciones</translation></message>
<message><source>Up to three egg collections</source><translation>Hasta tres extracciones</translation></message>
<message><source>Your chances with the embryos that you have</source><translation>Sus posibilidades con los embriones que tiene</translation></message>
<message><source>Your own eggs</source><translation>Sus propios óvulos</translation></message>
<message><source>Donated eggs##for the couple</source><translation>Óvulos donados</translation></message>
<message><source>On average, women like you would have {transfers:.1f} transfers.</source><translation>De media, las mujeres como usted pasarían por {transfers:.1f} transferencias.</translation></message>
<message><source>A twin pregnancy carries more risk for the mother and the babies, above all of an early birth.</source><translation>Un embarazo de gemelos tiene más riesgos para la madre y los bebés, sobre todo el de un parto prematuro.</translation></message>
<message><source>Of 100, would have {goal}</source><translation>De cada 100, tendrían {goal}</translation></message>
<message><source>This page says nothing about your latest transfer{when}, whose result we do not have yet. Its figures are only for a later transfer.</source><translation>Esta hoja no dice nada sobre su última transferencia{when}, cuyo resultado aún no tenemos. Sus cifras son solo para una transferencia posterior.</translation></message>
<message><source>Of 100 women like you, {amount} would have {goal}.</source><translation>De cada 100 mujeres como usted, {amount} tendrían {goal}.</translation></message>
<message><source>This is an estimate. The true number is probably between {low} and {high}.</source><translation>Es una estimación. El número real está probablemente entre {low} y {high}.</translation></message>
<message><source>This is from one embryo of yours that is ready for transfer.</source><translation>Este cálculo es para un embrión que ya está listo para transferir.</translation></message>
<message><source>This is from {count} embryos of yours, transferred one at a time.</source><translation>Este cálculo es para {count} embriones, transferidos de uno en uno.</translation></message>
<message><source>Not counted here: {embryos}.</source><translation>Quedan fuera de este cálculo: {embryos}.</translation></message>
<message><source>This is from one collection of donated eggs, with all the embryos that it gives.</source><translation>Es con una extracción de óvulos de donante, usando todos los embriones que dé.</translation></message>
<message><source>This is from one collection of your own eggs, with all the embryos that it gives.</source><translation>Es con una extracción de sus propios óvulos, usando todos los embriones que dé.</translation></message>
<message><source>Every embryo that is good enough is transferred, one at a time, until a transfer works.</source><translation>Se transfieren todos los embriones aptos, de uno en uno, hasta que una transferencia sale bien.</translation></message>
<message><source>Further egg collections follow soon. With your own eggs, waiting lowers the chances.</source><translation>Las siguientes extracciones se hacen pronto. Con sus propios óvulos, esperar reduce las posibilidades.</translation></message>
<message><source>Testing embryos does not change the chance from a whole egg collection.</source><translation>Analizar los embriones no cambia las posibilidades totales de una extracción.</translation></message>
<message><source>A treatment that is stopped before the eggs are collected may not be counted.</source><translation>Puede que no se cuenten los tratamientos que se interrumpen antes de extraer los óvulos.</translation></message>
<message><source>Your chances before an egg collection</source><translation>Sus posibilidades antes de una extracción de óvulos</translation></message>
<message><source>With the {count} that are counted</source><translation>Con los {count} que se cuentan</translation></message>
<message><source>With both</source><translation>Con los dos</translation></message>
<message><source>With all {count}</source><translation>Con los {count}</translation></message>
<message><source>Your two best embryos</source><translation>Sus dos mejores embriones</translation></message>
<message><source>Of 100, would be pregnant with twins</source><translation>De cada 100, tendrían un embarazo de gemelos</translation></message>
<message><source>{low} to {high}</source><translation>de {low} a {high}</translation></message>
<message><source>{count} or fewer</source><translation>{count} o menos</translation></message>
<message><source>about {count}</source><translation>alrededor de {count}</translation></message>
<message><source>{count} or more</source><translation>{count} o más</translation></message>
<message><source>This page says nothing about the pregnancy from your latest transfer{when}. Its figures are only for a later transfer.</source><translation>Esta hoja no dice nada sobre el embarazo de su última transferencia{when}. Sus cifras son solo para una transferencia posterior.</translation></message>
<message><source>{goal} from a later transfer</source><translation>{goal} con una transferencia posterior</translation></message>
<message><source>Of 100 women like you, {amount} would have {goal}.##one woman</source><translation>De cada 100 mujeres como usted, {amount} tendría {goal}.</translation></message>
<message><source>This is an estimate. The true number is probably {amount}.</source><translation>Es una estimación. El número real es probablemente {amount}.</translation></message>
<message><source>A frozen embryo may not survive thawing. That is allowed for.</source><translation>Un embrión congelado puede no sobrevivir a la descongelación. Eso ya se ha tenido en cuenta.</translation></message>
<message><source>The results of your earlier transfers are taken into account.</source><translation>Se tienen en cuenta los resultados de sus transferencias anteriores.</translation></message>
<message><source>You go on until a transfer works or no embryo is left, starting with the best.</source><translation>Se empieza por el mejor embrión y se sigue hasta que una transferencia sale bien o no queda ninguno.</translation></message>
<message><source>{embryos} still waiting for a test result</source><translation>{embryos} a la espera del resultado de un análisis</translation></message>
<message><source>{embryos} that the laboratory has put on hold</source><translation>{embryos} que el laboratorio mantiene en espera</translation></message>
<message><source>{embryos} with a mixed (mosaic) test result, for which we have no figure</source><translation>{embryos} con resultado mixto (mosaico) en el análisis, caso para el que no tenemos cifras</translation></message>
<message><source>{embryos} for which we have too little data to give a figure</source><translation>{embryos} sin datos suficientes para dar una cifra</translation></message>
<message><source>{embryos} with a test result that rules out a transfer</source><translation>{embryos} con un resultado que impide su transferencia</translation></message>
<message><source>The figures for donated eggs come from {count:,} collections.</source><translation>Las cifras con óvulos donados proceden de {count:,} extracciones.</translation></message>
<message><source>With the first embryo</source><translation>Con el primer embrión</translation></message>
<message><source>One embryo at a time</source><translation>Los embriones de uno en uno</translation></message>
<message><source>One at a time</source><translation>De uno en uno</translation></message>
<message><source>Two at once</source><translation>Dos a la vez</translation></message>
<message><source>usually {count}</source><translation>normalmente {count}</translation></message>
<message><source>What 9 in 10 women get from one collection</source><translation>Lo que obtienen 9 de cada 10 mujeres en una extracción</translation></message>
<message><source>If the embryos are not tested</source><translation>Si no se analizan los embriones</translation></message>
<message><source>Of 100, would have no embryo to transfer</source><translation>De cada 100, no tendrían ningún embrión que transferir</translation></message>
<message><source>With the first two</source><translation>Con los dos primeros</translation></message>
<message><source>If their chromosomes are tested first</source><translation>Si antes se analizan sus cromosomas</translation></message>
<message><source>follicle count</source><translation>recuento folicular</translation></message>
<message><source>A range holds the result of at least 9 in 10 women like her. It is not the doubt about the average.</source><translation>Un rango incluye el resultado de al menos 9 de cada 10 mujeres como ella. No es la incertidumbre de la media.</translation></message>
<message><source>The blastocysts are those to expect if all her embryos are cultured that far.</source><translation>Los blastocistos son los que cabe esperar si todos sus embriones se cultivan hasta ese estadio.</translation></message>
<message><source>A usable embryo is one that can be transferred, frozen or biopsied, before any test.</source><translation>Un embrión útil es el que puede transferirse, congelarse o biopsiarse, antes de cualquier análisis.</translation></message>
<message><source>The chances assume that every usable embryo is transferred, one at a time, until one succeeds.</source><translation>Las probabilidades suponen que se transfieren todos los embriones útiles, de uno en uno, hasta que uno tenga éxito.</translation></message>
<message><source>Further retrievals are taken to follow soon, at the same age. Waiting lowers their chances.</source><translation>Se supone que las siguientes punciones se hacen pronto, a la misma edad. Esperar reduce sus probabilidades.</translation></message>
<message><source>Testing sets embryos aside sooner, and does not change the chance from a whole retrieval.</source><translation>El análisis genético descarta embriones antes, y no cambia la probabilidad de una punción completa.</translation></message>
<message><source>A cycle that is cancelled before the retrieval is not counted, unless the lab records it with no oocytes.</source><translation>Un ciclo cancelado antes de la punción no cuenta, salvo que el laboratorio lo registre con cero ovocitos.</translation></message>
<message><source>Based on {what}.</source><translation>Según {what}.</translation></message>
<message><source>Nothing to transfer allows for PGT-A in {share} of such retrievals, as in this lab.</source><translation>«Nada que transferir» supone PGT-A en el {share} de estas punciones, como en este laboratorio.</translation></message>
<message><source>Based on this lab's {count:,} retrievals with donated eggs.</source><translation>Según las {count:,} punciones con ovocitos donados de este laboratorio.</translation></message>
<message><source>age##in a list of what a forecast went by</source><translation>edad</translation></message>
<message><source>Nothing to transfer is without PGT-A.</source><translation>«Nada que transferir» es sin PGT-A.</translation></message>
<message><source>Nothing to transfer is after PGT-A.</source><translation>«Nada que transferir» es tras el PGT-A.</translation></message>
<message><source>Forecasting</source><translation>Calculando la previsión</translation></message>
<message><source>an earlier retrieval</source><translation>una punción anterior</translation></message>
<message><source>{count} earlier retrievals</source><translation>{count} punciones anteriores</translation></message>
<message><source>Chance from one retrieval</source><translation>Probabilidad con una punción</translation></message>
<message><source>From two retrievals</source><translation>Con dos punciones</translation></message>
<message><source>From three retrievals</source><translation>Con tres punciones</translation></message>
<message><source>Without PGT-A</source><translation>Sin PGT-A</translation></message>
<message><source>With PGT-A</source><translation>Con PGT-A</translation></message>
<message><source>{interval} from</source><translation>{interval}: de</translation></message>
<message><source>Forecast</source><translation>Previsión</translation></message>
<message><source>What to expect of each retrieval, from what was known before it</source><translation>Qué esperar de cada punción, según lo que se sabía antes</translation></message>
<message><source>Note</source><translation>Nota</translation></message>
<message><source>Writing the report</source><translation>Escribiendo el informe</translation></message>
<message><source>to</source><translation>a</translation></message>
<message><source>This model is from a version of ReproDesk that made no forecasts. Train it again.</source><translation>Este modelo es de una versión de ReproDesk que no hacía previsiones. Vuelva a entrenarlo.</translation></message>
<message><source>No figure for blastocysts: under {least} retrievals count them all, the unusable included. Import that number, or a row for every embryo.</source><translation>Sin cifra de blastocistos: menos de {least} punciones los cuentan todos, incluidos los no útiles. Importe ese número, o una fila por cada embrión.</translation></message>
<message><source>The data has too few retrievals that left nothing to transfer, so the counts are for one that reaches a transfer, and no chances are given. Import every retrieval, and train again.</source><translation>Los datos tienen muy pocas punciones sin nada que transferir, así que los recuentos son los de una que llega a transferencia y no se dan probabilidades. Importe todas las punciones y vuelva a entrenar.</translation></message>
<message><source>Oocytes</source><translation>Ovocitos</translation></message>
<message><source>Usable embryos</source><translation>Embriones útiles</translation></message>
<message><source>Euploid embryos, if tested</source><translation>Euploides, si se analizan</translation></message>
<message><source>No figure for oocytes: it takes {least} retrievals with their number.</source><translation>Sin cifra de ovocitos: hacen falta {least} punciones con su número.</translation></message>
<message><source>No figure for blastocysts: the lab mostly transfers or freezes before day 5, or under {least} retrievals count all their blastocysts, the unusable included.</source><translation>Sin cifra de blastocistos: el laboratorio suele transferir o congelar antes del día 5, o menos de {least} punciones cuentan todos sus blastocistos, incluidos los no útiles.</translation></message>
<message><source>No figure for usable embryos, or for the chances: it takes {least} retrievals that say which embryos, or how many, were transferred, frozen or biopsied, the aneuploid ones included.</source><translation>Sin cifra de embriones útiles ni probabilidades: hacen falta {least} punciones que indiquen qué embriones, o cuántos, se transfirieron, congelaron o biopsiaron, incluidos los aneuploides.</translation></message>
<message><source>No figure for euploid embryos: it takes {least} retrievals with PGT-A results, the aneuploid ones included.</source><translation>Sin cifra de embriones euploides: hacen falta {least} punciones con resultados de PGT-A, incluidos los aneuploides.</translation></message>
<message><source>No forecast</source><translation>Sin previsión</translation></message>
<message><source>No figure for blastocysts</source><translation>Sin cifra de blastocistos</translation></message>
<message><source>No figure for usable embryos, or for the chances</source><translation>Sin cifra de embriones útiles ni probabilidades</translation></message>
<message><source>No figure for euploid embryos</source><translation>Sin cifra de embriones euploides</translation></message>
<message><source>the model saw too few transfers like hers. Train again once there are more.</source><translation>el modelo vio muy pocas transferencias como la suya. Vuelva a entrenar cuando haya más.</translation></message>
<message><source>No figure for the chances: {why}</source><translation>Sin cifra de probabilidad: {why}</translation></message>
<message><source>No forecast: it takes {least} retrievals with the patient's age and their number of oocytes, blastocysts or usable embryos. Import those, and train again.</source><translation>Sin previsión: hacen falta {least} punciones con la edad de la paciente y su número de ovocitos, blastocistos o embriones útiles. Impórtelas y vuelva a entrenar.</translation></message>
<message><source>No forecast for donated eggs: it takes {least} such retrievals. Train again once there are more.</source><translation>Sin previsión con ovocitos donados: hacen falta {least} punciones de ese tipo. Vuelva a entrenar cuando haya más.</translation></message>
<message><source>No forecast: her age is not recorded. Fill it in.</source><translation>Sin previsión: no consta su edad. Indíquela.</translation></message>
<message><source>{no_figure}: {label} is {value}, too far from this lab's data. Figures are given from {low} to {high}, which is its usual range with a margin. Check the value, or train again once there are more retrievals like hers.</source><translation>{no_figure}: el valor de {label} es {value}, demasiado lejos de los datos de este laboratorio. Se dan cifras de {low} a {high}, que es su rango habitual con un margen. Compruebe el valor, o vuelva a entrenar cuando haya más punciones como la suya.</translation></message>
<message><source>{label} must be between {low} and {high}.</source><translation>{label} debe estar entre {low} y {high}.</translation></message>
<message><source>An earlier retrieval has more embryos than oocytes. Check its numbers.</source><translation>Una punción anterior tiene más embriones que ovocitos. Compruebe sus cifras.</translation></message>
<message><source>Not counted, awaiting a PGT result: {embryos}.</source><translation>Sin contar, a la espera del resultado del PGT: {embryos}.</translation></message>
<message><source>Not counted, on hold: {embryos}.</source><translation>Sin contar, en espera: {embryos}.</translation></message>
<message><source>Not counted, mosaic: {embryos}.</source><translation>Sin contar, por mosaicismo: {embryos}.</translation></message>
<message><source>Not counted, for want of a chance of its own: {embryos}.</source><translation>Sin contar, por no tener probabilidad propia: {embryos}.</translation></message>
<message><source>Not counted, aneuploid or affected: {embryos}.</source><translation>Sin contar, por resultado aneuploide o afecto: {embryos}.</translation></message>
<message><source>This model treats one woman's transfers as unrelated, which would overstate the chance from several. Train one with the usual method.</source><translation>Este modelo trata las transferencias de una mujer como independientes, lo que exageraría la probabilidad con varias. Entrene uno con el método habitual.</translation></message>
<message><source>a birth</source><translation>un nacimiento</translation></message>
<message><source>a pregnancy</source><translation>una gestación</translation></message>
<message><source>a positive pregnancy test</source><translation>una prueba de embarazo positiva</translation></message>
<message><source>One or two? Births</source><translation>¿Uno o dos? Nacimientos</translation></message>
<message><source>One or two? Pregnancies</source><translation>¿Uno o dos? Gestaciones</translation></message>
<message><source>One or two? Positive tests</source><translation>¿Uno o dos? Betas positivas</translation></message>
<message><source>The chance is of a pregnancy, not of a birth.</source><translation>La probabilidad es de embarazo, no de nacimiento.</translation></message>
<message><source>The chance is of a positive pregnancy test, not of a birth.</source><translation>La probabilidad es de una prueba de embarazo positiva, no de un nacimiento.</translation></message>
<message><source>All her embryos are used if need be, one at a time, the best first. Couples who stop sooner have a lower chance.</source><translation>Se usan todos sus embriones si hace falta, de uno en uno, empezando por el mejor. Quienes lo dejan antes tienen menos probabilidad.</translation></message>
<message><source>A frozen embryo may not survive warming. That is allowed for.</source><translation>Un embrión vitrificado puede no sobrevivir a la desvitrificación. Ya se tiene en cuenta.</translation></message>
<message><source>Her earlier transfers count: after each failure, the next is a little less likely to work.</source><translation>Sus transferencias anteriores cuentan: tras cada fallo, la siguiente es algo menos probable que funcione.</translation></message>
<message><source>She has no embryo available for transfer.</source><translation>No tiene ningún embrión disponible para transferir.</translation></message>
<message><source>Working out the outlook</source><translation>Calculando el pronóstico</translation></message>
<message><source>The model failed its check. Its Evidence says why.</source><translation>El modelo no superó su comprobación. Su Evidencia dice por qué.</translation></message>
<message><source>Her PGT results are awaited. Her chance depends on them.</source><translation>Se esperan los resultados de su PGT. Su probabilidad depende de ellos.</translation></message>
<message><source>Every embryo that she could have transferred is on hold. Rank says why.</source><translation>Todos los embriones que se le podrían transferir están en espera. Selección dice por qué.</translation></message>
<message><source>An earlier transfer of hers has no final outcome, and is not allowed for.</source><translation>Una transferencia anterior no tiene resultado final, y no se tiene en cuenta.</translation></message>
<message><source>Patient</source><translation>Paciente</translation></message>
<message><source>Chance from them all</source><translation>Probabilidad con todos</translation></message>
<message><source>From the first</source><translation>Con el primero</translation></message>
<message><source>From the first two</source><translation>Con los dos primeros</translation></message>
<message><source>Transfers to expect</source><translation>Transferencias esperadas</translation></message>
<message><source>From two at once</source><translation>Con dos a la vez</translation></message>
<message><source>Twins from two at once</source><translation>Gemelos con dos a la vez</translation></message>
<message><source>Chance of</source><translation>Probabilidad de</translation></message>
<message><source>Outlook</source><translation>Pronóstico</translation></message>
<message><source>Each patient's chance from the embryos that she has</source><translation>La probabilidad de cada paciente con los embriones que tiene</translation></message>
<message><source>Her latest transfer{when} has no outcome yet. The figures are for a later transfer, and say nothing of this one.</source><translation>Su última transferencia{when} aún no tiene resultado. Las cifras son para una transferencia posterior, y no dicen nada de esta.</translation></message>
<message><source>Her latest transfer{when} is a pregnancy with no end recorded. The figures are for a later transfer, and say nothing of this pregnancy.</source><translation>Su última transferencia{when} dio una gestación cuyo final no consta. Las cifras son para una transferencia posterior, y no dicen nada de esta gestación.</translation></message>
<message><source>{name}: {repeats} × {folds} folds, with {starts} of up to {steps} steps.</source><translation>{name}: {repeats} × {folds} particiones, con {starts} de hasta {steps} pasos.</translation></message>
<message><source>Quick</source><translation>Rápido</translation></message>
<message><source>As published</source><translation>Como se publicó</translation></message>
<message><source>Experiments: {count:,} of {total:,} trials</source><translation>Experimentos: {count:,} de {total:,} pruebas</translation></message>
<message><source>start</source><translation>inicio</translation></message>
<message><source>starts</source><translation>inicios</translation></message>
<message><source>Pessimistic</source><translation>Pesimista</translation></message>
<message><source>Simple EM</source><translation>EM simple</translation></message>
<message><source>Label-proportion EM</source><translation>EM con proporciones de etiquetas</translation></message>
<message><source>Pessimistic, with cycle features</source><translation>Pesimista, con variables del ciclo</translation></message>
<message><source>Full model</source><translation>Modelo completo</translation></message>
<message><source>Table 4: the full model against the baselines</source><translation>Tabla 4: el modelo completo frente a los de referencia</translation></message>
<message><source>Table 5: what the cycle's features add</source><translation>Tabla 5: qué aportan las variables del ciclo</translation></message>
<message><source>Table 6: with and without the ASEBIR letter</source><translation>Tabla 6: con y sin la letra ASEBIR</translation></message>
<message><source>The experiments of Hernández-González et al. 2022 on your data, as means over folds.</source><translation>Los experimentos de Hernández-González et al. 2022 con sus datos, como medias de las particiones.</translation></message>
<message><source>{count} of {folds}</source><translation>{count} de {folds}</translation></message>
<message><source>Classifier</source><translation>Clasificador</translation></message>
<message><source>Letter</source><translation>Letra</translation></message>
<message><source>On embryos of known fate only, as in the paper. It mostly reflects the cycle.</source><translation>Solo en embriones de destino conocido, como en el artículo. Refleja sobre todo el ciclo.</translation></message>
<message><source>AUC SD</source><translation>DE del AUC</translation></message>
<message><source>Of the number implanted, with the receptivity that a transfer's embryos share.</source><translation>Del número de implantados, con la receptividad que comparten los embriones de una transferencia.</translation></message>
<message><source>Log-loss SD</source><translation>DE de la pérdida</translation></message>
<message><source>Eq. 12</source><translation>Ec. 12</translation></message>
<message><source>The paper's log-loss, which treats a transfer's embryos as independent.</source><translation>La pérdida logarítmica del artículo, que trata como independientes los embriones de una transferencia.</translation></message>
<message><source>Folds</source><translation>Particiones</translation></message>
<message><source>The paper's experiments</source><translation>Experimentos del artículo</translation></message>
<message><source>with</source><translation>con</translation></message>
<message><source>without</source><translation>sin</translation></message>
<message><source>{count} failed: {why}</source><translation>{count} con error: {why}</translation></message>
<message><source>It counts everyone, and is no register's form. A retrieval and a transfer each count in the year of their own date, and results count once they are due. A cycle with no donor or PGT recorded counts as having none.</source><translation>Incluye a todas las pacientes y no es el formulario de ningún registro. Cada punción y cada transferencia cuenta en el año de su propia fecha, y los resultados, cuando ya tocan. Un ciclo sin donante ni PGT anotados cuenta como si no los tuviera.</translation></message>
<message><source>No date##year</source><translation>Sin fecha</translation></message>
<message><source>All##cycles</source><translation>Todos</translation></message>
<message><source>Counting</source><translation>Contando</translation></message>
<message><source>There are no dates to follow this over time.</source><translation>No hay fechas para seguirlo en el tiempo.</translation></message>
<message><source>This is watched once {count} cycles have a result, and the results differ.</source><translation>Se vigila cuando hay {count} ciclos con resultado y los resultados difieren.</translation></message>
<message><source>Each point has its 95% interval. Expected is what these patients give in this lab as a rule.</source><translation>Cada punto lleva su intervalo del 95%. Lo esperado es lo habitual en este laboratorio para estas pacientes.</translation></message>
<message><source>The line climbs while results are worse than these patients should give. It counts every patient.</source><translation>La línea sube mientras los resultados son peores de lo esperado para estas pacientes. Las incluye a todas.</translation></message>
<message><source>{name}, by {column}</source><translation>{name}, por {column}</translation></message>
<message><source>Between the limits, a difference is no more than chance.</source><translation>Entre los límites, una diferencia puede deberse al azar.</translation></message>
<message><source>This follows the clinic's policy, so it is not watched for faults.</source><translation>Depende de la política de la clínica, así que no se vigila.</translation></message>
<message><source>{name}: CUSUM</source><translation>{name}: CUSUM</translation></message>
<message><source>No group has the {count} cycles that it takes to be named.</source><translation>Ningún grupo tiene los {count} ciclos necesarios para nombrarlo.</translation></message>
<message><source>Observed ÷ expected</source><translation>Observado ÷ esperado</translation></message>
<message><source>{groups}: the finding is of particular cycles, and is diluted in this view.</source><translation>{groups}: el hallazgo es de unos ciclos concretos y se diluye en esta vista.</translation></message>
<message><source>Observed##rate</source><translation>Observado</translation></message>
<message><source>No cases.</source><translation>No hay casos.</translation></message>
<message><source>Evidence of a change</source><translation>Indicios de cambio</translation></message>
<message><source>Limits of chance</source><translation>Límites del azar</translation></message>
<message><source>Has a finding</source><translation>Con hallazgo</translation></message>
<message><source>Number counted</source><translation>Número de casos</translation></message>
<message><source>Not shown, for too few cycles: {groups}.</source><translation>No se muestran, por tener pocos ciclos: {groups}.</translation></message>
<message><source>Expected##rate</source><translation>Esperado</translation></message>
<message><source>Competency</source><translation>Competencia</translation></message>
<message><source>Alarm limit</source><translation>Límite de alarma</translation></message>
<message><source>group</source><translation>grupo</translation></message>
<message><source>groups</source><translation>grupos</translation></message>
<message><source>Counted</source><translation>Contado</translation></message>
<message><source>Missing: needs "{label}"</source><translation>Sin anotar: necesita «{label}»</translation></message>
<message><source>Not due yet</source><translation>Aún no toca</translation></message>
<message><source>Missing##result</source><translation>Sin anotar</translation></message>
<message><source>Count##numerator</source><translation>Recuento</translation></message>
<message><source>Of##denominator</source><translation>De</translation></message>
<message><source>State##of a result</source><translation>Situación</translation></message>
<message><source>By month</source><translation>Por mes</translation></message>
<message><source>By quarter</source><translation>Por trimestre</translation></message>
<message><source>By year</source><translation>Por año</translation></message>
<message><source>{year} Q{quarter}</source><translation>{year} T{quarter}</translation></message>
<message><source>Each point has its 95% interval. The level line is the finding's rate, across its dates.</source><translation>Cada punto lleva su intervalo del 95%. La línea horizontal es la tasa del hallazgo, en sus fechas.</translation></message>
<message><source>This finding is too gradual to set off a CUSUM. It comes from comparing totals.</source><translation>Este hallazgo es demasiado gradual para activar un CUSUM. Sale de comparar totales.</translation></message>
<message><source>This finding goes with no group.</source><translation>Este hallazgo no coincide con ningún grupo.</translation></message>
<message><source>These dates</source><translation>Estas fechas</translation></message>
<message><source>The rest, same dates</source><translation>El resto, mismas fechas</translation></message>
<message><source>Other dates</source><translation>Otras fechas</translation></message>
<message><source>The rest</source><translation>El resto</translation></message>
<message><source>The finding</source><translation>El hallazgo</translation></message>
<message><source>Working out what to expect</source><translation>Calculando lo esperado</translation></message>
<message><source>Looking for changes</source><translation>Buscando cambios</translation></message>
<message><source>Vienna consensus (2017), as read in secondary copies and not in the paper</source><translation>Consenso de Viena (2017), leído en copias secundarias y no en el artículo</translation></message>
<message><source>Maribor consensus (2021), as read in one secondary copy</source><translation>Consenso de Maribor (2021), leído en una sola copia secundaria</translation></message>
<message><source>Oocyte maturity</source><translation>Madurez ovocitaria</translation></message>
<message><source>MII oocytes, of those retrieved. Conventional IVF, mixed cycles and egg freezes are left out.</source><translation>Ovocitos MII, de los recuperados. No cuentan los ciclos de FIV convencional, los mixtos ni los de vitrificación de ovocitos.</translation></message>
<message><source>ICSI damage</source><translation>Degeneración tras ICSI</translation></message>
<message><source>Oocytes damaged, of those injected.</source><translation>Ovocitos dañados, de los microinyectados.</translation></message>
<message><source>ICSI fertilisation</source><translation>Fecundación con ICSI</translation></message>
<message><source>2PN, of the oocytes injected. A mixed cycle counts only if each oocyte has its technique.</source><translation>2PN, de los ovocitos microinyectados. Un ciclo mixto solo cuenta si consta la técnica de cada ovocito.</translation></message>
<message><source>IVF fertilisation</source><translation>Fecundación con FIV</translation></message>
<message><source>2PN, of the complexes inseminated. A mixed cycle counts only if each oocyte has its technique.</source><translation>2PN, de los complejos inseminados. Un ciclo mixto solo cuenta si consta la técnica de cada ovocito.</translation></message>
<message><source>Fertilisation, technique not stated</source><translation>Fecundación, sin técnica anotada</translation></message>
<message><source>2PN, of the oocytes inseminated or else the mature ones, in cycles with no technique.</source><translation>2PN, de los ovocitos inseminados o, en su defecto, de los maduros, en ciclos sin técnica.</translation></message>
<message><source>1PN after ICSI</source><translation>1PN tras ICSI</translation></message>
<message><source>1PN, of the oocytes injected.</source><translation>1PN, de los ovocitos microinyectados.</translation></message>
<message><source>1PN after IVF</source><translation>1PN tras FIV</translation></message>
<message><source>1PN, of the complexes inseminated.</source><translation>1PN, de los complejos inseminados.</translation></message>
<message><source>Polyspermy after IVF</source><translation>Polispermia tras FIV</translation></message>
<message><source>3PN or more, of the complexes inseminated.</source><translation>3PN o más, de los complejos inseminados.</translation></message>
<message><source>Failed IVF fertilisation</source><translation>Fallo de fecundación en FIV</translation></message>
<message><source>IVF cycles with no 2PN, of all IVF cycles.</source><translation>Ciclos de FIV sin ningún 2PN, de todos los de FIV.</translation></message>
<message><source>Cleavage##rate</source><translation>División</translation></message>
<message><source>Cleaved on day 2, of the 2PN.</source><translation>Divididos en día 2, de los 2PN.</translation></message>
<message><source>Day 2 development</source><translation>Desarrollo en día 2</translation></message>
<message><source>With 4 cells on day 2, of the 2PN.</source><translation>Con 4 células en día 2, de los 2PN.</translation></message>
<message><source>Day 3 development</source><translation>Desarrollo en día 3</translation></message>
<message><source>With 8 cells on day 3, of the 2PN cultured to that day.</source><translation>Con 8 células en día 3, de los 2PN cultivados hasta ese día.</translation></message>
<message><source>Blastocysts on day 5, early ones included, of the 2PN cultured to that day.</source><translation>Blastocistos en día 5, incluidos los tempranos, de los 2PN cultivados hasta ese día.</translation></message>
<message><source>3BB or better on day 5, ASEBIR A or B, or the lab's own count, of the 2PN cultured to that day.</source><translation>3BB o mejor en día 5, ASEBIR A o B, o el recuento del laboratorio, de los 2PN cultivados hasta ese día.</translation></message>
<message><source>Blastocysts, any day</source><translation>Blastocistos, cualquier día</translation></message>
<message><source>Blastocysts on any day, of the 2PN cultured to day 5.</source><translation>Blastocistos en cualquier día, de los 2PN cultivados hasta día 5.</translation></message>
<message><source>Blastocysts transferred, frozen or biopsied, of the 2PN cultured to day 5.</source><translation>Blastocistos transferidos, vitrificados o biopsiados, de los 2PN cultivados hasta día 5.</translation></message>
<message><source>Biopsy success</source><translation>Éxito de la biopsia</translation></message>
<message><source>With a result, of the biopsies reported on. The reference population does not apply.</source><translation>Con resultado, de las biopsias informadas. No se aplica la población de referencia.</translation></message>
<message><source>Euploidy</source><translation>Tasa de euploidía</translation></message>
<message><source>Euploid, of the embryos with a PGT-A result. The reference population here includes PGT.</source><translation>Euploides, de los embriones con resultado de PGT-A. Aquí la población de referencia incluye PGT.</translation></message>
<message><source>Warming survival</source><translation>Supervivencia al desvitrificar</translation></message>
<message><source>Survived, of the blastocysts warmed. The reference population does not apply.</source><translation>Supervivientes, de los blastocistos desvitrificados. No se aplica la población de referencia.</translation></message>
<message><source>Implantation, day 2 or 3</source><translation>Implantación, día 2 o 3</translation></message>
<message><source>Sacs, of the embryos transferred on day 2 or 3.</source><translation>Sacos, de los embriones transferidos en día 2 o 3.</translation></message>
<message><source>Implantation, blastocysts</source><translation>Implantación, blastocistos</translation></message>
<message><source>Sacs, of the blastocysts transferred.</source><translation>Sacos, de los blastocistos transferidos.</translation></message>
<message><source>Clinical pregnancy</source><translation>Gestación clínica</translation></message>
<message><source>Transfers with a sac, of all transfers.</source><translation>Transferencias con saco, de todas las transferencias.</translation></message>
<message><source>Miscarriage##rate</source><translation>Tasa de aborto</translation></message>
<message><source>With no live birth, of the clinical pregnancies.</source><translation>Sin nacido vivo, de las gestaciones clínicas.</translation></message>
<message><source>Transfers with a live birth, of all transfers.</source><translation>Transferencias con nacido vivo, de todas las transferencias.</translation></message>
<message><source>Single transfers</source><translation>Transferencias únicas</translation></message>
<message><source>Transfers of one embryo, of all transfers.</source><translation>Transferencias de un embrión, de todas las transferencias.</translation></message>
<message><source>Multiple pregnancy</source><translation>Embarazo múltiple</translation></message>
<message><source>With two sacs or more, of the clinical pregnancies.</source><translation>Con dos sacos o más, de las gestaciones clínicas.</translation></message>
<message><source>Not due yet and Missing count retrievals or transfers, which the rate leaves out.</source><translation>«Aún no toca» y «Sin anotar» cuentan punciones o transferencias, que la tasa deja fuera.</translation></message>
<message><source>A highlighted period is outside the limit, by more than chance.</source><translation>Un periodo resaltado queda fuera del límite, más allá del azar.</translation></message>
<message><source>Indicator</source><translation>Indicador</translation></message>
<message><source>Rate</source><translation>Tasa</translation></message>
<message><source>Counted up to</source><translation>Contado hasta</translation></message>
<message><source>Standing##against limits</source><translation>Valoración</translation></message>
<message><source>A blank has no cases, or its results are not due or are missing. Small counts vary much by chance.</source><translation>En blanco: no hay casos, o sus resultados aún no tocan o faltan. Los recuentos pequeños varían mucho por azar.</translation></message>
<message><source>A group with fewer than {count} cycles is not named.</source><translation>No se nombra a un grupo con menos de {count} ciclos.</translation></message>
<message><source>Benchmark</source><translation>Excelencia</translation></message>
<message><source>Indicators</source><translation>Indicadores</translation></message>
<message><source>The latest periods</source><translation>Los últimos periodos</translation></message>
<message><source>Limits: {source}.</source><translation>Límites: {source}.</translation></message>
<message><source>Except {names}: {source}.</source><translation>Salvo {names}: {source}.</translation></message>
<message><source>Period</source><translation>Periodo</translation></message>
<message><source>Column</source><translation>Columna</translation></message>
<message><source>Cycles</source><translation>Ciclos</translation></message>
<message><source>Birth not due</source><translation>Parto: aún no</translation></message>
<message><source>Birth missing</source><translation>Parto: falta</translation></message>
<message><source>to {date}##a rate counts up to</source><translation>a {date}</translation></message>
<message><source>What it counts</source><translation>Qué cuenta</translation></message>
<message><source>Set by this lab</source><translation>Fijados por este laboratorio</translation></message>
<message><source>Say who looked into it, and what was found or done.</source><translation>Indique quién lo revisó y qué se encontró o se hizo.</translation></message>
<message><source>{name}: the benchmark must be at least as good as competency.</source><translation>{name}: el valor de excelencia debe ser al menos tan bueno como el de competencia.</translation></message>
<message><source>Competent</source><translation>Competente</translation></message>
<message><source>Borderline</source><translation>En el límite</translation></message>
<message><source>Outside the limit</source><translation>Fuera del límite</translation></message>
<message><source>Above the range</source><translation>Sobre el intervalo</translation></message>
<message><source>Too few to judge</source><translation>Pocos para juzgar</translation></message>
<message><source>No result is due yet.</source><translation>Aún no toca ningún resultado.</translation></message>
<message><source>Too many results are missing.</source><translation>Faltan demasiados resultados.</translation></message>
<message><source>Lab quality</source><translation>Calidad lab.</translation></message>
<message><source>Findings come from every patient, against what this lab gives for such patients as a rule. A finding says what a change goes with, and never why. A sound lab can expect a false one about once in four years.</source><translation>Los hallazgos salen de todas las pacientes, frente a lo habitual en este laboratorio para pacientes así. Un hallazgo dice con qué coincide un cambio, nunca por qué. Un laboratorio sin fallos puede esperar uno falso cada cuatro años, más o menos.</translation></message>
<message><source>Charts</source><translation>Gráficos</translation></message>
<message><source>Activity</source><translation>Actividad</translation></message>
<message><source>Definitions</source><translation>Definiciones</translation></message>
<message><source>By period</source><translation>Por periodo</translation></message>
<message><source>By group</source><translation>Por grupo</translation></message>
<message><source>{date}, by ReproDesk {version}</source><translation>{date}, con ReproDesk {version}</translation></message>
<message><source>A finding's charts come first, and count everyone.</source><translation>Los gráficos de un hallazgo van primero e incluyen a todas las pacientes.</translation></message>
<message><source>Writing {title}</source><translation>Escribiendo {title}</translation></message>
<message><source>Women of 39 or less, with their own eggs and no PGT</source><translation>Mujeres de hasta 39 años, con ovocitos propios y sin PGT</translation></message>
<message><source>Age##filter</source><translation>Edad</translation></message>
<message><source>Eggs##filter</source><translation>Ovocitos</translation></message>
<message><source>Transfer##filter</source><translation>Transferencia</translation></message>
<message><source>PGT##filter</source><translation>PGT</translation></message>
<message><source>The whole record</source><translation>Todo el registro</translation></message>
<message><source>Under 35</source><translation>Menos de 35</translation></message>
<message><source>35 to 37</source><translation>35 a 37</translation></message>
<message><source>38 to 39</source><translation>38 a 39</translation></message>
<message><source>40 to 42</source><translation>40 a 42</translation></message>
<message><source>43 or more</source><translation>43 o más</translation></message>
<message><source>Own eggs</source><translation>Ovocitos propios</translation></message>
<message><source>Donated eggs</source><translation>Ovocitos de donante</translation></message>
<message><source>ICSI</source><translation>ICSI</translation></message>
<message><source>Conventional IVF</source><translation>FIV convencional</translation></message>
<message><source>Mixed##technique</source><translation>Mixta</translation></message>
<message><source>Egg freezing</source><translation>Vitrificación de ovocitos</translation></message>
<message><source>Fresh transfers</source><translation>En fresco</translation></message>
<message><source>Frozen transfers</source><translation>Criotransferencias</translation></message>
<message><source>With PGT</source><translation>Con PGT</translation></message>
<message><source>Without PGT</source><translation>Sin PGT</translation></message>
<message><source>{first} to {last}##dates</source><translation>Del {first} al {last}</translation></message>
<message><source>The period ends before it begins.</source><translation>El periodo termina antes de empezar.</translation></message>
<message><source>From {date}</source><translation>Desde el {date}</translation></message>
<message><source>Up to {date}</source><translation>Hasta el {date}</translation></message>
<message><source>Everyone</source><translation>Todas las pacientes</translation></message>
<message><source>Needs the column {labels}.</source><translation>Necesita la columna {labels}.</translation></message>
<message><source>Needs the column "{label}" filled in throughout.</source><translation>Necesita la columna «{label}» rellena en todos los casos.</translation></message>
<message><source>"{name}"##a column</source><translation>«{name}»</translation></message>
<message><source>{part:,} of {whole:,}##a rate</source><translation>{part:,} de {whole:,}</translation></message>
<message><source>{name}: {observed} {cases}, where {expected} was expected for these patients.</source><translation>{name}: {observed} {cases}, cuando se esperaba un {expected} para estas pacientes.</translation></message>
<message><source>{column} {group}##as in Media lot L17</source><translation>{column} {group}</translation></message>
<message><source>{change} goes with {group}; the record cannot show why.</source><translation>{change} coincide con {group}; el registro no puede mostrar por qué.</translation></message>
<message><source>{name}, counting everyone: {observed} since {since}, against {before} before. The patients changed, which accounts for it: {expected} was expected for them.</source><translation>{name}, con todas las pacientes: {observed} desde el {since}, frente al {before} anterior. Cambiaron las pacientes, y eso lo explica: para ellas se esperaba un {expected}.</translation></message>
<message><source>Compared with what these patients should give: {indicators}, by {looks}.</source><translation>Se compara con lo esperado para estas pacientes: {indicators}, por {looks}.</translation></message>
<message><source>Looked into by {who} on {date}: {words}</source><translation>Revisado por {who} el {date}: {words}</translation></message>
<message><source>Some cannot be placed without {labels}.</source><translation>Algunos casos no pueden clasificarse sin {labels}.</translation></message>
<message><source>Left out: {not_due:,} not due yet, {missing:,} missing.</source><translation>Quedan fuera: {not_due:,} que aún no tocan y {missing:,} sin anotar.</translation></message>
<message><source>Total: {part:,} of {whole:,}. Rows: {counted:,} counted, {not_due:,} not due yet, {missing:,} missing.</source><translation>Total: {part:,} de {whole:,}. Filas: {counted:,} contadas, {not_due:,} que aún no tocan y {missing:,} sin anotar.</translation></message>
<message><source>Counting everyone, whatever the filters, that is {part:,} of {whole:,}, in {cycles}.</source><translation>Con todas las pacientes, sin filtros, son {part:,} de {whole:,}, en {cycles}.</translation></message>
<message><source>transfers by {name}</source><translation>las transferencias de {name}</translation></message>
<message><source>The rise</source><translation>La subida</translation></message>
<message><source>The fall</source><translation>La caída</translation></message>
<message><source>{change} goes with no one person, incubator or lot that is recorded.</source><translation>{change} no coincide con una sola persona, incubador o lote de los registrados.</translation></message>
<message><source>Outside the limit in this view: {names}.</source><translation>Fuera del límite en esta vista: {names}.</translation></message>
<message><source>An indicator is watched once {count} cycles have a result.</source><translation>Un indicador se vigila cuando hay {count} ciclos con resultado.</translation></message>
<message><source>Add the retrieval date, or the embryologist, incubator or media lot.</source><translation>Añada la fecha de punción, o el embriólogo, el incubador o el lote de medio.</translation></message>
<message><source>Nothing stands out.</source><translation>Nada llama la atención.</translation></message>
<message><source>up to {date}</source><translation>hasta {date}</translation></message>
<message><source>The record cannot tell that from {others}, which has much the same cycles.</source><translation>El registro no permite distinguirlo de {others}, que tiene casi los mismos ciclos.</translation></message>
<message><source>It also shows in: {names}.</source><translation>También se ve en: {names}.</translation></message>
<message><source>with {group}</source><translation>con {group}</translation></message>
<message><source>since {date}</source><translation>desde el {date}</translation></message>
<message><source>Their eggs' mean age went from {before:.1f} to {after:.1f}.</source><translation>La edad media de sus ovocitos pasó de {before:.1f} a {after:.1f}.</translation></message>
<message><source>There are too few results to tell whether anything has changed.</source><translation>Hay muy pocos resultados para saber si algo ha cambiado.</translation></message>
<message><source>With no dates and no groups, there is nothing to compare.</source><translation>Sin fechas ni grupos no hay nada que comparar.</translation></message>
<message><source>date##compared by</source><translation>fecha</translation></message>
<message><source>indicator</source><translation>indicador</translation></message>
<message><source>indicators</source><translation>indicadores</translation></message>
<message><source>Nothing has changed beyond chance.</source><translation>Nada ha cambiado más allá del azar.</translation></message>
<message><source>It counts everyone.</source><translation>Incluye a todas las pacientes.</translation></message>
<message><source>from {since} to {until}</source><translation>del {since} al {until}</translation></message>
<message><source>There is no transfer "{name}" in every cycle asked for. Name the cycle too.</source><translation>No todos los ciclos pedidos tienen la transferencia «{name}». Indique también el ciclo.</translation></message>
<message><source>blastocyst</source><translation>blastocisto</translation></message>
<message><source>secondary sources</source><translation>fuentes secundarias</translation></message>
<message><source>seen in graded rows</source><translation>visto en filas clasificadas</translation></message>
<message><source>unverified</source><translation>sin verificar</translation></message>
<message><source>from##a bound</source><translation>desde</translation></message>
<message><source>over##a bound</source><translation>más de</translation></message>
<message><source>up to</source><translation>hasta</translation></message>
<message><source>ReproDesk's estimate of its ASEBIR letter, from its morphology: {letter}. That does not affect the order.</source><translation>Categoría ASEBIR que ReproDesk estima por su morfología: {letter}. No influye en el orden.</translation></message>
<message><source>at best {letter}</source><translation>como mucho {letter}</translation></message>
<message><source>{letter} (limited by {feature})</source><translation>{letter} (limitada por: {feature})</translation></message>
<message><source>The rule file {path} cannot be used: {why}. Mend it, or delete it to start again.</source><translation>No se puede usar el archivo de reglas {path}: {why}. Corríjalo, o bórrelo para empezar de nuevo.</translation></message>
<message><source>a rule needs a condition, a letter from A to D, and to be under {stages}</source><translation>una regla necesita una condición, una letra de la A a la D y estar bajo {stages}</translation></message>
<message><source>there is no field "{name}"</source><translation>no existe el campo «{name}»</translation></message>
<message><source>{name} takes a list of the words {words}</source><translation>{name} admite una lista de las palabras {words}</translation></message>
<message><source>{name} takes the bounds from, over and to</source><translation>{name} admite los límites from, over y to</translation></message>
<message><source>rule file faulty</source><translation>archivo de reglas erróneo</translation></message>
<message><source>Euploid, so placed before untested embryos.</source><translation>Euploide: va antes que los embriones no analizados.</translation></message>
<message><source>Mosaic, so placed after the others.</source><translation>Mosaico: va después de los demás.</translation></message>
<message><source>PGT gave no result, so it counts as untested.</source><translation>El PGT no dio resultado: cuenta como no analizado.</translation></message>
<message><source>An unaffected carrier on PGT-M.</source><translation>Portador sano en el PGT-M.</translation></message>
<message><source>This embryo has been transferred.</source><translation>Este embrión ya se ha transferido.</translation></message>
<message><source>low mosaic</source><translation>mosaico de bajo grado</translation></message>
<message><source>high mosaic</source><translation>mosaico de alto grado</translation></message>
<message><source>On hold: {reasons}.</source><translation>En espera: {reasons}.</translation></message>
<message><source>Not ranked</source><translation>Sin ordenar</translation></message>
<message><source>Placed after {embryo}, which is good and more fully graded.</source><translation>Va después del {embryo}, que es bueno y está valorado más a fondo.</translation></message>
<message><source>The imported file says: {reason}. That was changed by hand.</source><translation>El archivo importado dice: {reason}. Se cambió a mano.</translation></message>
<message><source>Its place is by grade.</source><translation>Su puesto es por grado.</translation></message>
<message><source>Not recorded: {labels}</source><translation>No consta: {labels}</translation></message>
<message><source>affected on PGT</source><translation>afecto en el PGT</translation></message>
<message><source>aneuploid on PGT</source><translation>aneuploide en el PGT</translation></message>
<message><source>already transferred</source><translation>ya transferido</translation></message>
<message><source>immature oocyte</source><translation>ovocito inmaduro</translation></message>
<message><source>not fertilised</source><translation>no fecundado</translation></message>
<message><source>3PN or more</source><translation>3PN o más</translation></message>
<message><source>arrested</source><translation>bloqueado</translation></message>
<message><source>discarded</source><translation>descartado</translation></message>
<message><source>lost at warming</source><translation>no sobrevive</translation></message>
<message><source>not seen at that stage on that day</source><translation>no visto en ese estadio aquel día</translation></message>
<message><source>not recorded as frozen</source><translation>no consta como vitrificado</translation></message>
<message><source>mosaic, which this lab does not rank</source><translation>mosaico, que este laboratorio no ordena</translation></message>
<message><source>a carrier on PGT-M, which is harmless only if the condition is recessive</source><translation>portador en el PGT-M, lo que solo es inocuo si la enfermedad es recesiva</translation></message>
<message><source>awaiting its PGT result</source><translation>pendiente de su resultado de PGT</translation></message>
<message><source>no PGT-M result says that it is unaffected</source><translation>ningún resultado de PGT-M dice que no sea afecto</translation></message>
<message><source>the lab's record says that it is not to be transferred</source><translation>el registro del laboratorio dice que no debe transferirse</translation></message>
<message><source>1PN</source><translation>1PN</translation></message>
<message><source>0PN, though it developed</source><translation>0PN, aunque se desarrolló</translation></message>
<message><source>grade D inner cell mass or trophectoderm</source><translation>masa celular interna o trofoectodermo de grado D</translation></message>
<message><source>not graded</source><translation>sin valorar</translation></message>
<message><source>mosaic</source><translation>mosaico</translation></message>
<message><source>This embryo</source><translation>Este embrión</translation></message>
<message><source>This cycle</source><translation>Este ciclo</translation></message>
<message><source>Where they differ</source><translation>En qué difieren</translation></message>
<message><source>Average embryo and cycle</source><translation>Embrión y ciclo medios</translation></message>
<message><source>Chance of {embryo}</source><translation>Probabilidad de {embryo}</translation></message>
<message><source>did worse than expected</source><translation>fueron peor de lo esperado</translation></message>
<message><source>did better than expected</source><translation>fueron mejor de lo esperado</translation></message>
<message><source>count a little differently</source><translation>cuentan de forma algo distinta</translation></message>
<message><source>Her earlier transfers</source><translation>Sus transferencias anteriores</translation></message>
<message><source>not recorded, as usual for a donor</source><translation>no consta, como es habitual en una donante</translation></message>
<message><source>There is no embryo "{embryo_id}" in that cycle.</source><translation>No hay ningún embrión «{embryo_id}» en ese ciclo.</translation></message>
<message><source>There is no figure to explain for {embryo}.</source><translation>No hay cifra que explicar para {embryo}.</translation></message>
<message><source>{result}; age {age}</source><translation>{result}; edad {age}</translation></message>
<message><source>{shown} vs {other}</source><translation>{shown} frente a {other}</translation></message>
<message><source>cleavage</source><translation>en células</translation></message>
<message><source>does not apply</source><translation>no procede</translation></message>
<message><source>not recorded, as usual at transfer</source><translation>no consta; como es habitual al transferir</translation></message>
<message><source>= marks a tie, and ≈ embryos that are too close to the first to call.</source><translation>= indica empate, y ≈, embriones demasiado cerca del primero para distinguirlos.</translation></message>
<message><source>Hold##in place of a rank</source><translation>Espera</translation></message>
<message><source>This cycle lists no embryos.</source><translation>Este ciclo no incluye embriones.</translation></message>
<message><source>Looking back: {sentence}</source><translation>En revisión: {sentence}</translation></message>
<message><source>Your own grade chooses the same embryo.</source><translation>Su propia clasificación elige el mismo embrión.</translation></message>
<message><source>{tags} is the only embryo that is ranked.</source><translation>{tags} es el único embrión ordenado.</translation></message>
<message><source>{tags} are too close to call.</source><translation>{tags} están demasiado igualados para decidir.</translation></message>
<message><source>{tags} tie for first: nothing that the model uses tells them apart.</source><translation>{tags} empatan en primer lugar: nada de lo que usa el modelo los distingue.</translation></message>
<message><source>{tags} tie for first by grade.</source><translation>{tags} empatan en el primer puesto por grado.</translation></message>
<message><source>{tags} comes first.</source><translation>{tags} va primero.</translation></message>
<message><source>{tags} comes first by grade.</source><translation>{tags} va primero por grado.</translation></message>
<message><source>No embryo can be proposed.</source><translation>No se puede proponer ningún embrión.</translation></message>
<message><source>The model and the recorded grade disagree on the first choice.</source><translation>El modelo y la categoría registrada discrepan en la primera opción.</translation></message>
<message><source>On hold: {tags}.</source><translation>En espera: {tags}.</translation></message>
<message><source>The letter {letter} contradicts its morphology, so it counts as {other}. Correct one of the two.</source><translation>La letra {letter} contradice su morfología, así que cuenta como {other}. Corrija una de las dos.</translation></message>
<message><source>The letter {letter} is far lower than its morphology. Correct one of the two.</source><translation>La letra {letter} es muy inferior a su morfología. Corrija una de las dos.</translation></message>
<message><source>Twins from one embryo are at the published rate.</source><translation>Los gemelares de un solo embrión siguen la tasa publicada.</translation></message>
<message><source>Twins from one embryo are at the published rate. One after the other assumes that each survives warming.</source><translation>Los gemelares de un solo embrión siguen la tasa publicada. «Uno tras otro» supone que todos sobreviven a la desvitrificación.</translation></message>
<message><source>Singleton</source><translation>Embarazo único</translation></message>
<message><source>Next in line, should one not survive warming: {tied}.</source><translation>Siguiente, si alguno no sobrevive a la desvitrificación: {tied}.</translation></message>
<message><source>{embryos} together</source><translation>{embryos} juntos</translation></message>
<message><source>{embryo} alone</source><translation>Solo {embryo}</translation></message>
<message><source>The first, {embryo}, alone</source><translation>Solo el primero, {embryo}</translation></message>
<message><source>No other ranked embryo is left, should one not survive warming.</source><translation>No queda otro embrión ordenado, si alguno no sobrevive a la desvitrificación.</translation></message>
<message><source>One after the other</source><translation>Uno tras otro</translation></message>
<message><source>No chance is given for an embryo that is not ranked.</source><translation>No se da probabilidad para un embrión sin ordenar.</translation></message>
<message><source>above its grade</source><translation>sobre su categoría</translation></message>
<message><source>below its grade</source><translation>bajo su categoría</translation></message>
<message><source>The order is by grade, and no chances are given: {why}</source><translation>El orden es por grado y no se dan probabilidades: {why}</translation></message>
<message><source>the model failed its check. Its Evidence says why.</source><translation>el modelo no superó su comprobación. Su Evidencia dice por qué.</translation></message>
<message><source>Ranking</source><translation>Ordenando</translation></message>
<message><source>no model is in use yet.</source><translation>aún no hay ningún modelo en uso.</translation></message>
<message><source>the model was found to be worse than your own grading.</source><translation>el modelo resultó peor que su propia clasificación.</translation></message>
<message><source>Tied with {tied}.</source><translation>Empata con {tied}.</translation></message>
<message><source>Too close to call with {tags}{why}.</source><translation>Demasiado igualado con {tags}{why}.</translation></message>
<message><source>under a point apart</source><translation>menos de un punto de diferencia</translation></message>
<message><source>No twin figure: the model saw too few pregnancies of several embryos with the sacs counted.</source><translation>Sin cifra de gemelares: el modelo vio muy pocos embarazos de varios embriones con los sacos contados.</translation></message>
<message><source>Predicting</source><translation>Prediciendo</translation></message>
<message><source>No chance is given for an embryo that is recorded as {reason}.</source><translation>No se da probabilidad para un embrión registrado como {reason}.</translation></message>
<message><source>There is no transfer to predict: mark the embryos transferred, or give their number.</source><translation>No hay transferencia que predecir: marque los embriones transferidos o indique su número.</translation></message>
<message><source>Order</source><translation>Orden</translation></message>
<message><source>Morphology</source><translation>Morfología</translation></message>
<message><source>Waterfalls</source><translation>Cascadas</translation></message>
<message><source>Contributions</source><translation>Contribuciones</translation></message>
<message><source>Ranking##sheet</source><translation>Orden</translation></message>
<message><source>Predictions</source><translation>Predicciones</translation></message>
<message><source>Predicted outcome of each transfer</source><translation>Resultado predicho de cada transferencia</translation></message>
<message><source>Why each embryo has its chance</source><translation>Por qué cada embrión tiene su probabilidad</translation></message>
<message><source>SHAP contributions: the baseline and the factors add up to the chance</source><translation>Contribuciones SHAP: la base y los factores suman la probabilidad</translation></message>
<message><source>Explaining each embryo</source><translation>Explicando cada embrión</translation></message>
<message><source>Cycle {cycle_id}, embryo {embryo}: {place}, with a chance of {chance}</source><translation>Ciclo {cycle_id}, embrión {embryo}: {place}, con una probabilidad de {chance}</translation></message>
<message><source>Baseline##of a waterfall</source><translation>Base</translation></message>
<message><source>Factor</source><translation>Factor</translation></message>
<message><source>Contribution to the chance</source><translation>Contribución a la probabilidad</translation></message>
<message><source>Embryo ranking: cycle {cycle_id}</source><translation>Orden de los embriones: ciclo {cycle_id}</translation></message>
<message><source>Embryo ranking</source><translation>Orden de los embriones</translation></message>
<message><source>The data has changed since it was trained.</source><translation>Los datos han cambiado desde que se entrenó.</translation></message>
<message><source>The first {most:,} of {count:,} embryos. Export a cycle to see any other.</source><translation>Los primeros {most:,} de {count:,} embriones. Exporte un ciclo para ver cualquier otro.</translation></message>
<message><source>Donor</source><translation>Donante</translation></message>
<message><source>Cycle {cycle_id}</source><translation>Ciclo {cycle_id}</translation></message>
<message><source>{sacs:.0f} implanted</source><translation>implantados: {sacs:.0f}</translation></message>
<message><source>Patient {patient_id}</source><translation>Paciente {patient_id}</translation></message>
<message><source>{embryos} from {count} retrievals</source><translation>{embryos} de {count} punciones</translation></message>
<message><source>Planned for {date}</source><translation>Prevista para el {date}</translation></message>
<message><source>Cycle dated {date}</source><translation>Ciclo con fecha {date}</translation></message>
<message><source>Retrieved {date}</source><translation>Punción del {date}</translation></message>
<message><source>NOW BARRED: {embryos}. If the transfer has not taken place, withdraw the decision.</source><translation>AHORA EXCLUIDO: {embryos}. Si la transferencia no se ha realizado, anule la decisión.</translation></message>
<message><source>Transfer {transfer_id}</source><translation>Transferencia {transfer_id}</translation></message>
<message><source>{count:.0f} transferred, {outcome}</source><translation>transferidos: {count:.0f}, {outcome}</translation></message>
<message><source>Transferred on {date}</source><translation>Transferencia el {date}</translation></message>
<message><source>Booked for transfer on {date}.</source><translation>Reservado para transferir el {date}.</translation></message>
<message><source>The lab's file books {embryos} of cycle {cycle_id} for {date}, but that cannot be proposed here.</source><translation>El archivo del laboratorio reserva {embryos} del ciclo {cycle_id} para el {date}, pero aquí no se puede proponer.</translation></message>
<message><source>is unclear; write it with its unit, as {example}</source><translation>no está claro; escríbalo con su unidad, como {example}</translation></message>
<message><source>can be a stage or two letters; write 2, or the stage and its letters, as 3BC</source><translation>puede ser un estadio o dos letras; escriba 2, o el estadio con sus letras, como 3BC</translation></message>
<message><source>removed##record</source><translation>eliminado</translation></message>
<message><source>That cannot be corrected here.</source><translation>Eso no se puede corregir aquí.</translation></message>
<message><source>added by hand</source><translation>añadido a mano</translation></message>
<message><source>joined to an imported embryo</source><translation>unido a un embrión importado</translation></message>
<message><source>Yes</source><translation>Sí</translation></message>
<message><source>No</source><translation>No</translation></message>
<message><source>No order</source><translation>Sin orden</translation></message>
<message><source>Decision</source><translation>Decisión</translation></message>
<message><source>By##whom</source><translation>Por</translation></message>
<message><source>Witness</source><translation>Testigo</translation></message>
<message><source>Chosen##embryo</source><translation>Elegido</translation></message>
<message><source>90% from</source><translation>90%: de</translation></message>
<message><source>First choice followed</source><translation>Se siguió la primera opción</translation></message>
<message><source>Reason</source><translation>Motivo</translation></message>
<message><source>Withdrawn on</source><translation>Retirada el</translation></message>
<message><source>Withdrawn by</source><translation>Retirada por</translation></message>
<message><source>Reason for withdrawing</source><translation>Motivo de la retirada</translation></message>
<message><source>This choice differs from the order shown, so give a short reason.</source><translation>Esta elección difiere del orden mostrado: indique brevemente el motivo.</translation></message>
<message><source>Tick at least one embryo. This lab transfers at most {embryos}.</source><translation>Marque al menos un embrión. Este laboratorio transfiere como máximo {embryos}.</translation></message>
<message><source>An embryo that is not eligible cannot be recorded as transferred. Correct its status first.</source><translation>Un embrión no apto no puede registrarse como transferido. Corrija antes su estado.</translation></message>
<message><source>Say who made the decision.</source><translation>Indique quién tomó la decisión.</translation></message>
<message><source>Say who witnessed it. That must be somebody else.</source><translation>Indique quién fue testigo. Debe ser otra persona.</translation></message>
<message><source>Keep the reason to {most} characters.</source><translation>El motivo no debe pasar de {most} caracteres.</translation></message>
<message><source>An embryo on hold can be chosen only with a reason, which the sheet prints.</source><translation>Un embrión en espera solo puede elegirse con un motivo, que se imprime en la hoja.</translation></message>
<message><source>Entries by hand differ from the file in {places}, listed last.</source><translation>Lo introducido a mano difiere del archivo en {places}; figura al final de la lista.</translation></message>
<message><source>Not in the files, but kept whole for what was entered by hand: {ids}.</source><translation>No están en los archivos, pero se conservan enteros por lo introducido a mano: {ids}.</translation></message>
<message><source>{value} in the file</source><translation>{value} en el archivo</translation></message>
<message><source>place</source><translation>lugar</translation></message>
<message><source>places</source><translation>lugares</translation></message>
<message><source>{embryos} as decided; both transfers are kept until you withdraw it</source><translation>{embryos}, según lo decidido; se conservan ambas transferencias hasta que retire la decisión</translation></message>
<message><source>transferred, beside {embryos} as decided</source><translation>transferido, junto con {embryos} según lo decidido</translation></message>
<message><source>{value}, entered by hand</source><translation>{value}, introducido a mano</translation></message>
<message><source>no {embryo_ids}</source><translation>falta {embryo_ids}</translation></message>
<message><source>kept; rename any that the file calls otherwise</source><translation>se conserva; renombre los que el archivo llame de otro modo</translation></message>
<message><source>the ID in the history of a cycle that is now another patient's</source><translation>el ID en el historial de un ciclo que ahora es de otra paciente</translation></message>
<message><source>decision</source><translation>decisión</translation></message>
<message><source>decisions</source><translation>decisiones</translation></message>
<message><source>That is a cycle of patient "{name}".</source><translation>Es un ciclo de la paciente «{name}».</translation></message>
<message><source>There is no patient "{name}". IDs must match exactly, zeros included.</source><translation>No hay ninguna paciente «{name}». Los ID deben coincidir exactamente, ceros incluidos.</translation></message>
<message><source>The first choice was followed in {kept:,.0f} of {decisions}.</source><translation>Se siguió la primera opción en {kept:,.0f} de {decisions}.</translation></message>
<message><source>There are {new:,} more outcomes than the model in use learned from.</source><translation>Hay {new:,} resultados más que cuando se entrenó el modelo en uso.</translation></message>
<message><source>Predicted and observed</source><translation>Predicho y observado</translation></message>
<message><source>The chance shown when each decision was made, and what happened, with its 95% interval.</source><translation>La probabilidad mostrada al tomar cada decisión y lo que ocurrió, con su intervalo del 95%.</translation></message>
<message><source>The first choice was followed</source><translation>Se siguió la primera opción</translation></message>
<message><source>All##periods</source><translation>Todos</translation></message>
<message><source>Track record</source><translation>Previsto y observado</translation></message>
<message><source>No decision has been recorded yet. Record one on the Rank page.</source><translation>Aún no se ha registrado ninguna decisión. Regístrela en la página Selección.</translation></message>
<message><source>Of decisions</source><translation>De las decisiones</translation></message>
<message><source>Decisions</source><translation>Decisiones</translation></message>
<message><source>Followed</source><translation>Seguida</translation></message>
<message><source>With a chance and an outcome</source><translation>Con probabilidad y resultado</translation></message>
<message><source>Made by grade, with no chance to compare: {count:,}.</source><translation>Tomadas por morfología, sin probabilidad que comparar: {count:,}.</translation></message>
<message><source>Of the {known:,} with a chance and an outcome, {observed:.0%} were pregnant; {predicted:.0%} was predicted.</source><translation>De las {known:,} con probabilidad y resultado, hubo gestación en el {observed:.0%}; se preveía un {predicted:.0%}.</translation></message>
<message><source>sac</source><translation>saco</translation></message>
<message><source>sacs</source><translation>sacos</translation></message>
<message><source>heartbeat</source><translation>latido</translation></message>
<message><source>heartbeats</source><translation>latidos</translation></message>
<message><source>baby born</source><translation>nacido vivo</translation></message>
<message><source>babies born</source><translation>nacidos vivos</translation></message>
<message><source>The lab's file has embryo #{embryo_id} as transferred. Correct the file, and import it again.</source><translation>El archivo del laboratorio da el embrión #{embryo_id} por transferido. Corrija el archivo e impórtelo de nuevo.</translation></message>
<message><source>An embryo did not survive warming.</source><translation>Un embrión no sobrevivió a la desvitrificación.</translation></message>
<message><source>To be recorded as discarded: {embryos}.</source><translation>Se registrarán como descartados: {embryos}.</translation></message>
<message><source>The record cannot show how many transfers ended in a birth.</source><translation>No se puede saber cuántas transferencias acabaron en un recién nacido vivo.</translation></message>
<message><source>Nothing can say when an outcome is due, or whether results have changed over time.</source><translation>No se puede saber cuándo toca un resultado, ni si los resultados han cambiado con el tiempo.</translation></message>
<message><source>of {total:,}</source><translation>de {total:,}</translation></message>
<message><source>Transfers with no outcome yet: {count:,}</source><translation>Transferencias aún sin resultado: {count:,}</translation></message>
<message><source>The model cannot learn from them. They do not count as failures.</source><translation>El modelo no puede aprender de ellas. No cuentan como fallos.</translation></message>
<message><source>No births</source><translation>Sin datos de nacimientos</translation></message>
<message><source>No transfer dates</source><translation>Sin fechas de transferencia</translation></message>
<message><source>Frozen embryos with no place in store: {count:,}</source><translation>Embriones vitrificados sin ubicación: {count:,}</translation></message>
<message><source>ReproDesk cannot show where the straw is.</source><translation>ReproDesk no puede indicar dónde está la pajuela.</translation></message>
<message><source>Import the cryostore list, with the Cycle ID, the Embryo ID and "Stored at".</source><translation>Importe el listado del criobanco, con el ID del ciclo, el del embrión y la ubicación.</translation></message>
<message><source>Cycle {cycle_id} is of patient "{theirs}" in the file, but of patient "{ours}" in the workspace ({count:,} in all). Its results must not pass from one to the other. Correct the Patient ID in the file or on the Data page, or leave that cycle's rows out.</source><translation>El ciclo {cycle_id} es de la paciente «{theirs}» en el archivo, pero de la paciente «{ours}» en el espacio de trabajo ({count:,} en total). Sus resultados no deben pasar de una a otra. Corrija el ID de paciente en el archivo o en la página Datos, o excluya las filas de ese ciclo.</translation></message>
<message><source>Decisions that are missing: {decisions}.</source><translation>Decisiones que faltan: {decisions}.</translation></message>
<message><source>The transfer is dated {date}, so {outcome} can hardly be known before {earliest}.</source><translation>La transferencia tiene fecha de {date}, así que difícilmente puede constar {outcome} antes del {earliest}.</translation></message>
<message><source>That is {count} from {embryos}, which happens only with identical twins.</source><translation>Son {count} de {embryos}, lo que solo ocurre con gemelos idénticos.</translation></message>
<message><source>This would lift the exclusion or the hold on {embryos}.</source><translation>Esto levantaría la exclusión o la espera de {embryos}.</translation></message>
<message><source>A cycle has one row. Paste embryos into the grid below it.</source><translation>Un ciclo tiene una sola fila. Pegue los embriones en la tabla de debajo.</translation></message>
<message><source>The clipboard has {given} columns, and there is room for {room} from here.</source><translation>El portapapeles tiene {given} columnas, y desde aquí hay sitio para {room}.</translation></message>
<message><source>There are no cells on the clipboard.</source><translation>No hay celdas en el portapapeles.</translation></message>
<message><source>The pasted "{text}" could be a header or a value. Copy the column beside it too.</source><translation>El texto pegado «{text}» podría ser un encabezado o un valor. Copie también la columna de al lado.</translation></message>
<message><source>The pasted column "{header}" is not one of this grid's, or is there twice.</source><translation>La columna pegada «{header}» no es de esta tabla, o aparece dos veces.</translation></message>
<message><source>None listed</source><translation>Sin embriones anotados</translation></message>
<message><source>Embryo #{embryo_id} is in an imported file, so it cannot be removed. If it is gone, give it a status.</source><translation>El embrión #{embryo_id} está en un archivo importado y no se puede quitar. Si ya no existe, indique su estado.</translation></message>
<message><source>Embryo #{embryo_id} was transferred, so it cannot be removed.</source><translation>El embrión #{embryo_id} se transfirió, así que no puede quitarse.</translation></message>
<message><source>Embryo #{old} has its ID from an imported file, so it cannot be changed here.</source><translation>El ID del embrión #{old} viene de un archivo importado, así que no puede cambiarse aquí.</translation></message>
<message><source>Give the embryo an ID that no other embryo entered by hand has.</source><translation>Asigne al embrión un ID que no tenga ningún otro introducido a mano.</translation></message>
<message><source>Her name, or her label</source><translation>Nombre o etiqueta de la paciente</translation></message>
<message><source>Operator</source><translation>Operador/a</translation></message>
<message><source>Doctor</source><translation>Médico/a</translation></message>
<message><source>Name</source><translation>Nombre</translation></message>
<message><source>Signature</source><translation>Firma</translation></message>
<message><source>Time##of day</source><translation>Hora</translation></message>
<message><source>WITHDRAWN {made_at} by {made_by}: {reason}</source><translation>ANULADA el {made_at} por {made_by}: {reason}</translation></message>
<message><source>Transfer##sheet</source><translation>Transferencia</translation></message>
<message><source>Where it is</source><translation>Dónde está</translation></message>
<message><source>Chance (likely range)</source><translation>Probabilidad (margen probable)</translation></message>
<message><source>Model {identity}, ReproDesk {version}.</source><translation>Modelo {identity}, ReproDesk {version}.</translation></message>
<message><source>Frozen embryo transfer: cycle {cycle_id}</source><translation>Criotransferencia: ciclo {cycle_id}</translation></message>
<message><source>Fresh embryo transfer: cycle {cycle_id}</source><translation>Transferencia en fresco: ciclo {cycle_id}</translation></message>
<message><source>Embryo transfer: cycle {cycle_id}</source><translation>Transferencia embrionaria: ciclo {cycle_id}</translation></message>
<message><source>To transfer: {chosen}</source><translation>Transferir: {chosen}</translation></message>
<message><source>No figure</source><translation>Sin cifra</translation></message>
<message><source>Decided {made_at} by {made_by}, and witnessed by {witness}.</source><translation>Decidido el {made_at} por {made_by}, con {witness} como testigo.</translation></message>
<message><source>TRANSFER</source><translation>TRANSFERIR</translation></message>
<message><source>Option</source><translation>Opción</translation></message>
<message><source>Reason: {reason}</source><translation>Motivo: {reason}</translation></message>
<message><source>Frozen##transfer</source><translation>De congelados</translation></message>
<message><source>Fresh##transfer</source><translation>En fresco</translation></message>
<message><source>She already has a transfer that awaits its outcome: {embryos}.</source><translation>Ya tiene una transferencia pendiente de resultado: {embryos}.</translation></message>
<message><source>{age} at retrieval</source><translation>{age} en la punción</translation></message>
<message><source>donated eggs</source><translation>ovocitos donados</translation></message>
<message><source>retrieval</source><translation>punción</translation></message>
<message><source>retrievals</source><translation>punciones</translation></message>
<message><source>transfer planned for {date}</source><translation>transferencia programada para el {date}</translation></message>
<message><source>She may be pregnant now: her latest transfer{when} is a pregnancy with no end recorded.</source><translation>Puede estar embarazada ahora: su última transferencia{when} dio una gestación cuyo final no consta.</translation></message>
<message><source>own eggs</source><translation>ovocitos propios</translation></message>
<message><source>The cycle has changed since this order was shown. Cancel, and look at it again.</source><translation>El ciclo ha cambiado desde que se mostró este orden. Cancele y vuelva a mirarlo.</translation></message>
<message><source>the model in use was trained on simulated data, and these embryos are real.</source><translation>el modelo en uso se entrenó con datos simulados, y estos embriones son reales.</translation></message>
<message><source>Say who withdraws the decision, and why.</source><translation>Indique quién anula la decisión y por qué.</translation></message>
<message><source>That decision has been withdrawn already.</source><translation>Esa decisión ya se ha retirado.</translation></message>
<message><source>That transfer has an outcome, so it took place. Clear the outcome first.</source><translation>Esa transferencia tiene resultado, así que se realizó. Borre antes el resultado.</translation></message>
<message><source>{embryo} is stored at {place}.</source><translation>El {embryo} está guardado en {place}.</translation></message>
<message><source>{place}, given to {embryo}, already holds another patient's {others}.</source><translation>En {place}, indicado para el {embryo}, ya hay embriones de otra paciente: {others}.</translation></message>
<message><source>No place in store is recorded for {embryo}.</source><translation>No consta dónde está guardado el {embryo}.</translation></message>
<message><source>Nothing tells which transfer of cycle {cycle_id} the file means ({count:,} in all). Add the transfer dates, the embryos or the Transfer IDs as they were imported before.</source><translation>Nada indica a qué transferencia del ciclo {cycle_id} se refiere el archivo ({count:,} en total). Añada las fechas de transferencia, los embriones o los ID de transferencia tal como se importaron antes.</translation></message>
<message><source>The file has one transfer of cycle {cycle_id} where the workspace has several ({count:,} in all). Add the transfer dates or the Transfer IDs, or leave that cycle's rows out.</source><translation>El archivo tiene una sola transferencia del ciclo {cycle_id} donde el espacio de trabajo tiene varias ({count:,} en total). Añada las fechas o los ID de transferencia, o quite las filas de ese ciclo.</translation></message>
<message><source>Give the cycle an ID.</source><translation>Asigne un ID al ciclo.</translation></message>
<message><source>There is already a cycle "{alike}". Find it, and edit its grades.</source><translation>Ya existe un ciclo «{alike}». Búsquelo y edite su morfología.</translation></message>
<message><source>Embryo #{embryo_id} was transferred. If it was not, withdraw that decision.</source><translation>El embrión #{embryo_id} se transfirió. Si no fue así, anule esa decisión.</translation></message>
<message><source>A cycle can have at most {most} embryos.</source><translation>Un ciclo puede tener como máximo {most} embriones.</translation></message>
<message><source>There is already an embryo #{typed_id} in this cycle.</source><translation>Ya hay un embrión #{typed_id} en este ciclo.</translation></message>
<message><source>That row is embryo #{embryo_id}, not #{typed_id}.</source><translation>Esa fila es el embrión #{embryo_id}, no el #{typed_id}.</translation></message>
<message><source>Embryo #{embryo_id} is there twice.</source><translation>El embrión #{embryo_id} aparece dos veces.</translation></message>
<message><source>No embryo was transferred there, so it can have no outcome.</source><translation>Ahí no se transfirió ningún embrión, así que no puede tener resultado.</translation></message>
<message><source>An hCG of {value} says otherwise. Correct the level, or clear it.</source><translation>Una beta de {value} indica lo contrario. Corrija el valor o bórrelo.</translation></message>
<message><source>An hCG of {value} is positive in some labs and negative in others. Say which it is.</source><translation>Una hCG de {value} es positiva en unos laboratorios y negativa en otros. Indique cuál es el caso.</translation></message>
<message><source>Those outcomes contradict each other, as a sac after a negative hCG does.</source><translation>Esos resultados se contradicen, como un saco tras una hCG negativa.</translation></message>
<message><source>Of those in the file, {done:,} took place. Planned or not done: {others:,}.</source><translation>De las del archivo, realizadas: {done:,}. Programadas o no realizadas: {others:,}.</translation></message>
<message><source>The file gives fewer embryos transferred than the workspace has marked, in cycle {ids}. Import those cycles with all their embryos.</source><translation>El archivo da menos embriones transferidos de los que el espacio de trabajo tiene marcados, en el ciclo {ids}. Importe esos ciclos con todos sus embriones.</translation></message>
<message><source>Give each retrieval, each of its embryos and each transfer one row on its own sheet.</source><translation>Dé a cada punción, a cada uno de sus embriones y a cada transferencia una fila en su propia hoja.</translation></message>
<message><source>Only the IDs, which embryos were transferred, and an outcome are needed. Leave blank what you do not record.</source><translation>Solo hacen falta los ID, qué embriones se transfirieron y un resultado. Deje en blanco lo que no registre.</translation></message>
<message><source>On the Transfers sheet, list the embryos by their IDs, as in 1, 7. Fill in the outcomes that you follow.</source><translation>En la hoja Transferencias, enumere los embriones por su ID, como 1, 7. Rellene los resultados que siga.</translation></message>
<message><source>Leave the outcome blank until it is known. Embryos that were not transferred never count as failures.</source><translation>Deje el resultado en blanco hasta conocerlo. Los embriones no transferidos nunca cuentan como fallos.</translation></message>
<message><source>Use codes for patients, never names. Point at a header to see what its column accepts.</source><translation>Use códigos para las pacientes, nunca nombres. Señale un encabezado para ver qué admite su columna.</translation></message>
<message><source>The regression found no answer. Ignore any column that repeats another or states the outcome.</source><translation>La regresión no encontró solución. Ignore toda columna que repita otra o revele el resultado.</translation></message>
<message><source>Fitting</source><translation>Ajustando</translation></message>
<message><source>Profiling</source><translation>Calculando perfiles</translation></message>
<message><source>Logistic regression</source><translation>Regresión logística</translation></message>
<message><source>Random forest</source><translation>Bosque aleatorio</translation></message>
<message><source>Gradient boosting</source><translation>Potenciación del gradiente</translation></message>
<message><source>Tuning the trees: trial {trial} of {trials}</source><translation>Afinando los árboles: prueba {trial} de {trials}</translation></message>
<message><source>All samples</source><translation>Todas las muestras</translation></message>
<message><source>sample</source><translation>muestra</translation></message>
<message><source>samples</source><translation>muestras</translation></message>
<message><source>taxon</source><translation>taxón</translation></message>
<message><source>taxa</source><translation>taxones</translation></message>
<message><source>{samples} of {patients}, with {taxa}</source><translation>{samples} de {patients}, con {taxa}</translation></message>
<message><source>Cases</source><translation>Casos</translation></message>
<message><source>Controls</source><translation>Controles</translation></message>
<message><source>No diagnosis</source><translation>Sin diagnóstico</translation></message>
<message><source>Patients</source><translation>Pacientes</translation></message>
<message><source>Samples</source><translation>Muestras</translation></message>
<message><source>share##unit</source><translation>proporción</translation></message>
<message><source>A covariate: the evidence says whether the microbiome adds anything to it.</source><translation>Una covariable: la evidencia dice si el microbioma le añade algo.</translation></message>
<message><source>Sample ID</source><translation>ID de muestra</translation></message>
<message><source>Sample type</source><translation>Tipo de muestra</translation></message>
<message><source>Diagnosis</source><translation>Diagnóstico</translation></message>
<message><source>Batch</source><translation>Lote</translation></message>
<message><source>Centre</source><translation>Centro</translation></message>
<message><source>Age</source><translation>Edad</translation></message>
<message><source>Links abundances to metadata.</source><translation>Enlaza las abundancias con los metadatos.</translation></message>
<message><source>Without it, a sample is a patient.</source><translation>Sin él, cada muestra es una paciente.</translation></message>
<message><source>The body site.</source><translation>La zona del cuerpo.</translation></message>
<message><source>Yes for a case and no for a control. Blank for a patient who is only to be scored.</source><translation>Sí para un caso y no para un control. En blanco si la paciente solo se va a puntuar.</translation></message>
<message><source>The sequencing run, plate or kit. Cases are compared only with controls of the same one.</source><translation>La carrera de secuenciación, la placa o el kit. Los casos solo se comparan con controles del mismo.</translation></message>
<message><source>The clinic. It counts as a batch.</source><translation>La clínica. Cuenta como un lote.</translation></message>
<message><source>There is no site {unknown}. Choose from {sites}.</source><translation>No existe la zona {unknown}. Elija entre {sites}.</translation></message>
<message><source>There is no site {unknown} to merge. The sites are {sites}.</source><translation>No existe la zona {unknown} para combinar. Las zonas son {sites}.</translation></message>
<message><source>"{name}" needs two sites or more.</source><translation>"{name}" necesita dos zonas o más.</translation></message>
<message><source>Merged sites need a name, and one that no site has.</source><translation>Las zonas combinadas necesitan un nombre que no tenga ninguna zona.</translation></message>
<message><source>phylum</source><translation>filo</translation></message>
<message><source>class##of taxa</source><translation>clase</translation></message>
<message><source>order##of taxa</source><translation>orden</translation></message>
<message><source>family</source><translation>familia</translation></message>
<message><source>genus</source><translation>género</translation></message>
<message><source>species</source><translation>especie</translation></message>
<message><source>other##taxa</source><translation>otros</translation></message>
<message><source>The chance that a case was scored above a control: 0.5 is a coin toss, and 1 is perfect.</source><translation>La probabilidad de que un caso puntúe más que un control: 0,5 equivale al azar y 1 es perfecto.</translation></message>
<message><source>A patient is called a case if her chance is above the share of cases among the training patients.</source><translation>Una paciente se clasifica como caso si su probabilidad supera la proporción de casos del entrenamiento.</translation></message>
<message><source>Sensitivity</source><translation>Sensibilidad</translation></message>
<message><source>Specificity</source><translation>Especificidad</translation></message>
<message><source>Site and model</source><translation>Zona y modelo</translation></message>
<message><source>Every model was tried on every site in {folds} folds by patient, and its held-out scores were pooled. Chosen: {model}.</source><translation>Cada modelo se probó en cada zona con {folds} particiones por paciente, y se agruparon las puntuaciones de las pacientes reservadas. Elegido: {model}.</translation></message>
<message><source>0.5 is a coin toss. The best cell flatters itself by having been picked. Grey sites have fewer than {fewest} cases or controls, and cannot be judged.</source><translation>0,5 es lanzar una moneda. La mejor casilla sale favorecida por haber sido elegida. Las zonas en gris tienen menos de {fewest} casos o controles y no se pueden evaluar.</translation></message>
<message><source>The whole comparison was run again on {shuffles} of the diagnoses among patients. A real signal stands to the right of nearly all of them.</source><translation>Toda la comparación se repitió con {shuffles} de los diagnósticos entre pacientes. Una señal real queda a la derecha de casi todas.</translation></message>
<message><source>Each of {patients} was scored by a model trained without her, which also chose its site and its kind without her. These are the figures to expect of new patients like them.</source><translation>Cada una de las {patients} se puntuó con un modelo entrenado sin ella, cuya zona y tipo también se eligieron sin ella. Son las cifras que cabe esperar en nuevas pacientes similares.</translation></message>
<message><source>The second is what to expect of a new run or centre, though from a model with fewer patients.</source><translation>La segunda es lo que cabe esperar de una carrera o un centro nuevos, aunque con un modelo de menos pacientes.</translation></message>
<message><source>If the folds disagree, the data does not settle which site or model is best.</source><translation>Si las particiones discrepan, los datos no aclaran qué zona o modelo es mejor.</translation></message>
<message><source>Sites and models</source><translation>Zonas y modelos</translation></message>
<message><source>AUC by site and model</source><translation>AUC por zona y modelo</translation></message>
<message><source>How often the best of all tries does as well on shuffled diagnoses.</source><translation>Con qué frecuencia el mejor de todos los intentos lo iguala con los diagnósticos permutados.</translation></message>
<message><source>Each site and model</source><translation>Cada zona y modelo</translation></message>
<message><source>At each model's own cut-off</source><translation>En el punto de corte de cada modelo</translation></message>
<message><source>Shuffled diagnoses</source><translation>Diagnósticos permutados</translation></message>
<message><source>Real diagnoses</source><translation>Diagnósticos reales</translation></message>
<message><source>Best AUC, in standard errors above 0.5</source><translation>Mejor AUC, en errores estándar sobre 0,5</translation></message>
<message><source>What luck alone achieves</source><translation>Lo que logra el azar</translation></message>
<message><source>Pooled figures</source><translation>Cifras agrupadas</translation></message>
<message><source>Held-out patients</source><translation>Pacientes reservadas</translation></message>
<message><source>On new batches</source><translation>En lotes nuevos</translation></message>
<message><source>What the folds chose</source><translation>Lo que eligieron las particiones</translation></message>
<message><source>too few</source><translation>pocas</translation></message>
<message><source>shuffle</source><translation>permutación</translation></message>
<message><source>shuffles</source><translation>permutaciones</translation></message>
<message><source>Shuffles</source><translation>Permutaciones</translation></message>
<message><source>share of cases</source><translation>proporción de casos</translation></message>
<message><source>Figure##a number</source><translation>Medida</translation></message>
<message><source>Only the AUC is of patients in the same batch; the other figures may gain from the batch.</source><translation>Solo el AUC compara pacientes del mismo lote; las demás cifras pueden beneficiarse del lote.</translation></message>
<message><source>There are no figures, as they could not be told from the batch's.</source><translation>No hay cifras, porque no se podrían distinguir de las del lote.</translation></message>
<message><source>Whole batches</source><translation>Lotes enteros</translation></message>
<message><source>Held out</source><translation>Se reservan</translation></message>
<message><source>Site##of the body</source><translation>Zona</translation></message>
<message><source>Relative abundance at each site, in parts per million. A patient's repeated samples are averaged.</source><translation>Abundancia relativa en cada zona, en partes por millón. Las muestras repetidas de una paciente se promedian.</translation></message>
<message><source>A site is judged on the patients with a diagnosis and a deep enough sample of it. Merged sites need them all.</source><translation>Cada zona se evalúa con las pacientes con diagnóstico y una muestra suya de profundidad suficiente. Las zonas combinadas las requieren todas.</translation></message>
<message><source>Grey dots are the other taxa.</source><translation>Los puntos grises son los demás taxones.</translation></message>
<message><source>Grey dots are a random {count:,} of the other values.</source><translation>Los puntos grises son {count:,} de los demás valores, tomados al azar.</translation></message>
<message><source>{site}: the commonest taxa</source><translation>{site}: taxones más abundantes</translation></message>
<message><source>The first {most:,} of {count:,}.</source><translation>Las primeras {most:,} de {count:,}.</translation></message>
<message><source>Who was left out</source><translation>Pacientes excluidas</translation></message>
<message><source>Abundance</source><translation>Abundancia</translation></message>
<message><source>Cases are left of the dotted line, and controls right.</source><translation>Los casos están a la izquierda de la línea de puntos y los controles, a la derecha.</translation></message>
<message><source>Patient, in order</source><translation>Paciente, en orden</translation></message>
<message><source>ppm (log scale)</source><translation>ppm (escala log.)</translation></message>
<message><source>Patients by site</source><translation>Pacientes por zona</translation></message>
<message><source>Left out of</source><translation>Excluida de</translation></message>
<message><source>Left out##patients</source><translation>Excluidas</translation></message>
<message><source>Taxa kept</source><translation>Taxones conservados</translation></message>
<message><source>All-zero taxa dropped</source><translation>Taxones a cero descartados</translation></message>
<message><source>Mean in {group}</source><translation>Media en {group}</translation></message>
<message><source>Made of</source><translation>Formada por</translation></message>
<message><source>The microbiome is said to add if it raises the AUC, and its held-out score is still higher in cases once the covariates are allowed for (one-sided p of 0.025 or less). A missing covariate counts as its mean.</source><translation>Se considera que el microbioma aporta algo si eleva el AUC y su puntuación en pacientes reservadas sigue siendo mayor en los casos tras ajustar por las covariables (p unilateral de 0,025 o menos). Una covariable ausente cuenta como su media.</translation></message>
<message><source>Allowing for {names}.</source><translation>Con ajuste por {names}.</translation></message>
<message><source>No covariate or batch was recorded.</source><translation>No se registró ninguna covariable ni lote.</translation></message>
<message><source>There is no evidence that it adds anything to {names} (AUC {alone:.2f} without it).</source><translation>No hay evidencia de que añada nada a {names} (AUC de {alone:.2f} sin él).</translation></message>
<message><source>Beside the covariates</source><translation>Frente a las covariables</translation></message>
<message><source>the batch</source><translation>el lote</translation></message>
<message><source>Without the microbiome, a model of {names} does no better than a coin toss.</source><translation>Sin el microbioma, un modelo de {names} no supera al azar.</translation></message>
<message><source>It adds to {names}: the AUC goes from {alone:.2f} without it to {together:.2f}.</source><translation>Añade información a {names}: el AUC pasa de {alone:.2f} sin él a {together:.2f}.</translation></message>
<message><source>The microbiome</source><translation>El microbioma</translation></message>
<message><source>Both##the microbiome and the covariates</source><translation>Ambos</translation></message>
<message><source>Here, p &lt; {p:.3f}.</source><translation>Aquí, p &lt; {p:.3f}.</translation></message>
<message><source>There is no evidence that the microbiome adds anything.</source><translation>No hay evidencia de que el microbioma añada nada.</translation></message>
<message><source>Here, p = {p:.3f}.</source><translation>Aquí, p = {p:.3f}.</translation></message>
<message><source>Told by</source><translation>Predictor</translation></message>
<message><source>With it, the AUC is {together:.2f}.</source><translation>Con él, el AUC es {together:.2f}.</translation></message>
<message><source>Differential abundance</source><translation>Abundancia diferencial</translation></message>
<message><source>log₂ fold change</source><translation>log₂ de la razón de cambio</translation></message>
<message><source>Found to differ, at a false-discovery rate of {rate:.0%}: {found:,} of {tested}.</source><translation>Difieren, con una tasa de falsos descubrimientos del {rate:.0%}: {found:,} de {tested}.</translation></message>
<message><source>A dot a taxon. Those on the right are more abundant in cases, and the higher the surer.</source><translation>Un punto por taxón. Los de la derecha abundan más en los casos; cuanto más arriba, más seguro.</translation></message>
<message><source>With 95% intervals, which do not allow for these having been picked. 1 is twice as abundant in cases.</source><translation>Con intervalos del 95%, que no tienen en cuenta que estos fueron elegidos. 1 es el doble de abundante en los casos.</translation></message>
<message><source>Cases against controls, beside the typical taxon. It understates a taxon that is often not found.</source><translation>Casos frente a controles, respecto al taxón típico. Se queda corto en un taxón que a menudo no se detecta.</translation></message>
<message><source>No taxon can be tested: too few cases have controls that are like them in batch and covariates.</source><translation>No se puede analizar ningún taxón: muy pocos casos tienen controles semejantes en lote y covariables.</translation></message>
<message><source>None of {tested} differs between cases and controls at a false-discovery rate of {rate:.0%}.</source><translation>De {tested}, ninguno difiere entre casos y controles con una tasa de falsos descubrimientos del {rate:.0%}.</translation></message>
<message><source>Every taxon tested</source><translation>Todos los taxones analizados</translation></message>
<message><source>The surest differences</source><translation>Las diferencias más seguras</translation></message>
<message><source>Comparing each taxon</source><translation>Comparando cada taxón</translation></message>
<message><source>cases</source><translation>casos</translation></message>
<message><source>controls</source><translation>controles</translation></message>
<message><source>Not found to differ</source><translation>Sin diferencia demostrada</translation></message>
<message><source>Found to differ</source><translation>Con diferencia</translation></message>
<message><source>Taxon</source><translation>Taxón</translation></message>
<message><source>The false-discovery rate, by Benjamini and Hochberg's method, over all the sites.</source><translation>La tasa de falsos descubrimientos, por el método de Benjamini y Hochberg, sobre todas las zonas.</translation></message>
<message><source>Found in cases</source><translation>Detectado en casos</translation></message>
<message><source>Found in controls</source><translation>Detectado en controles</translation></message>
<message><source>Taxa found</source><translation>Taxones detectados</translation></message>
<message><source>Shannon index</source><translation>Índice de Shannon</translation></message>
<message><source>Simpson index</source><translation>Índice de Simpson</translation></message>
<message><source>A patient counts once, with her samples at a common depth. Each p value is of one look, and does not allow for the others. None is given where the cases and controls are too few, or in different batches.</source><translation>Cada paciente cuenta una vez, con sus muestras a una profundidad común. Cada valor p es de una sola comparación y no tiene en cuenta las demás. No se da si los casos y controles son muy pocos o están en lotes distintos.</translation></message>
<message><source>A dot a patient. The dotted line is the median.</source><translation>Un punto por paciente. La línea de puntos es la mediana.</translation></message>
<message><source>Principal coordinates of Bray–Curtis distances. Patients who are near have like microbiomes.</source><translation>Coordenadas principales de las distancias de Bray–Curtis. Las pacientes cercanas tienen microbiomas parecidos.</translation></message>
<message><source>Difference</source><translation>Diferencia</translation></message>
<message><source>Alpha diversity</source><translation>Diversidad alfa</translation></message>
<message><source>Measuring diversity</source><translation>Midiendo la diversidad</translation></message>
<message><source>Diversity</source><translation>Diversidad</translation></message>
<message><source>Axis {number} ({share:.0%})</source><translation>Eje {number} ({share:.0%})</translation></message>
<message><source>Ordination</source><translation>Ordenación</translation></message>
<message><source>The share of the variation among patients that goes with the diagnosis.</source><translation>La parte de la variación entre pacientes que se asocia al diagnóstico.</translation></message>
<message><source>Pseudo-F</source><translation>Pseudo-F</translation></message>
<message><source>From {count} shuffles of the diagnoses, within each batch.</source><translation>De {count} permutaciones de los diagnósticos, dentro de cada lote.</translation></message>
<message><source>p of spread</source><translation>p de la dispersión</translation></message>
<message><source>If this is small too, one group may only be more varied than the other.</source><translation>Si también es pequeño, puede que un grupo solo sea más variado que el otro.</translation></message>
<message><source>Cases less controls, by least squares.</source><translation>Casos menos controles, por mínimos cuadrados.</translation></message>
<message><source>Index</source><translation>Índice</translation></message>
<message><source>Testing on held-out patients: fold {fold} of {total}</source><translation>Probando en pacientes reservadas: partición {fold} de {total}</translation></message>
<message><source>Testing on held-out batches: fold {fold} of {total}</source><translation>Probando en lotes reservados: partición {fold} de {total}</translation></message>
<message><source>A dot a patient. Blue has little of the taxon, and orange has much.</source><translation>Un punto por paciente. Azul: poca abundancia del taxón; naranja: mucha.</translation></message>
<message><source>These are associations, not causes.</source><translation>Son asociaciones, no causas.</translation></message>
<message><source>Important taxa</source><translation>Taxones importantes</translation></message>
<message><source>No taxa are listed. With no evidence of a signal, those that a model leans on may be this cohort's noise.</source><translation>No se enumera ningún taxón. Sin evidencia de señal, aquellos en los que se apoya un modelo pueden ser ruido de esta cohorte.</translation></message>
<message><source>More abundant in</source><translation>Más abundante en</translation></message>
<message><source>Given only for a taxon that is found to differ under Differential abundance.</source><translation>Solo se indica si el taxón difiere según Abundancia diferencial.</translation></message>
<message><source>Effect (points)</source><translation>Efecto (puntos)</translation></message>
<message><source>The mean size of its SHAP value, in percentage points of the chance.</source><translation>La magnitud media de su valor SHAP, en puntos porcentuales de probabilidad.</translation></message>
<message><source>Least effect</source><translation>Efecto mínimo</translation></message>
<message><source>The least, as the model is trained again without each part of the patients.</source><translation>El menor, al entrenar de nuevo el modelo sin cada parte de las pacientes.</translation></message>
<message><source>Greatest effect</source><translation>Efecto máximo</translation></message>
<message><source>Steadiness</source><translation>Estabilidad</translation></message>
<message><source>The share of folds whose model has it among its {top} most important taxa.</source><translation>La proporción de particiones cuyo modelo lo tiene entre sus {top} taxones más importantes.</translation></message>
<message><source>not clear</source><translation>no está claro</translation></message>
<message><source>Weighing the taxa</source><translation>Ponderando los taxones</translation></message>
<message><source>Taxa</source><translation>Taxones</translation></message>
<message><source>This holds only if none of these patients was in training: a sample that was sequenced again passes for a new one.</source><translation>Esto solo vale si ninguna de estas pacientes estuvo en el entrenamiento: una muestra secuenciada de nuevo pasa por nueva.</translation></message>
<message><source>The model was trained on these very samples, so they are no test of it.</source><translation>El modelo se entrenó con estas mismas muestras, así que no sirven para probarlo.</translation></message>
<message><source>Patients with the ID of one in this workspace's training data are left out, as they are no test of the model. If they are other people, give them IDs of their own.</source><translation>Se excluyen las pacientes cuyo ID figura en los datos de entrenamiento de este espacio de trabajo, pues no sirven para probar el modelo. Si son otras personas, asígneles ID propios.</translation></message>
<message><source>The model was not changed. Its chances are for this cohort's share of cases.</source><translation>El modelo no se modificó. Sus probabilidades corresponden a la proporción de casos de esta cohorte.</translation></message>
<message><source>No evidence that the model tells cases from controls in this cohort.</source><translation>No hay evidencia de que el modelo distinga casos de controles en esta cohorte.</translation></message>
<message><source>A test needs at least {fewest} cases and {fewest} controls whom the model can score. There are {size}.</source><translation>Una prueba necesita al menos {fewest} casos y {fewest} controles que el modelo pueda puntuar. Hay {size}.</translation></message>
<message><source>They average {given:.0%}, where {share:.0%} are cases.</source><translation>Su media es del {given:.0%}, cuando los casos son el {share:.0%}.</translation></message>
<message><source>They are far surer than the results bear out.</source><translation>Son mucho más tajantes de lo que respaldan los resultados.</translation></message>
<message><source>The model tells cases from controls in this cohort, better than chance.</source><translation>El modelo distingue casos de controles en esta cohorte, mejor que el azar.</translation></message>
<message><source>The AUC is {auc}, where 0.5 is a coin toss ({size}).</source><translation>El AUC es {auc}, donde 0,5 es lanzar una moneda ({size}).</translation></message>
<message><source>The model puts this cohort in a useful order, but its chances are wrong here.</source><translation>El modelo ordena esta cohorte de forma útil, pero aquí sus probabilidades son erróneas.</translation></message>
<message><source>Not scored</source><translation>Sin puntuar</translation></message>
<message><source>{patients} could not be scored.</source><translation>No se pudo puntuar a {patients}.</translation></message>
<message><source>Outside cohort</source><translation>Cohorte externa</translation></message>
<message><source>Cases and controls are in different batches, so batch and diagnosis cannot be told apart.</source><translation>Los casos y los controles están en lotes distintos, así que no se puede separar el lote del diagnóstico.</translation></message>
<message><source>Do not use it to score such patients.</source><translation>No lo use para puntuar a pacientes como estas.</translation></message>
<message><source>Cases were compared only with controls of their own batch.</source><translation>Los casos solo se compararon con controles de su mismo lote.</translation></message>
<message><source>A dot a sample. The dotted line is the median.</source><translation>Un punto por muestra. La línea de puntos es la mediana.</translation></message>
<message><source>Cases are compared only with controls of their own batch.</source><translation>Los casos solo se comparan con controles de su mismo lote.</translation></message>
<message><source>Quality</source><translation>Calidad</translation></message>
<message><source>The mean share of each taxon.</source><translation>La proporción media de cada taxón.</translation></message>
<message><source>Of cases</source><translation>De casos</translation></message>
<message><source>Of controls</source><translation>De controles</translation></message>
<message><source>Fewest reads</source><translation>Mínimo de lecturas</translation></message>
<message><source>Median reads</source><translation>Mediana de lecturas</translation></message>
<message><source>Most reads</source><translation>Máximo de lecturas</translation></message>
<message><source>Depth by group and batch</source><translation>Profundidad por grupo y lote</translation></message>
<message><source>What a model learns from</source><translation>De qué aprende un modelo</translation></message>
<message><source>Of the samples with a diagnosis.</source><translation>De las muestras con diagnóstico.</translation></message>
<message><source>Too shallow</source><translation>Poca profundidad</translation></message>
<message><source>No batch or centre is recorded. If there was more than one, import a column that says which.</source><translation>No consta ningún lote ni centro. Si hubo más de uno, importe una columna que diga cuál.</translation></message>
<message><source>Batch {name}</source><translation>Lote {name}</translation></message>
<message><source>No batch</source><translation>Sin lote</translation></message>
<message><source>The files give shares, so the number of reads is not known.</source><translation>Los archivos dan proporciones, así que no se conoce el número de lecturas.</translation></message>
<message><source>Reads</source><translation>Lecturas</translation></message>
<message><source>Depth##of sequencing</source><translation>Profundidad</translation></message>
<message><source>Composition</source><translation>Composición</translation></message>
<message><source>The median of the samples.</source><translation>La mediana de las muestras.</translation></message>
<message><source>Smallest share</source><translation>Proporción mínima</translation></message>
<message><source>The median of the samples. A filter on rare taxa raises it.</source><translation>La mediana de las muestras. Un filtro de taxones raros la eleva.</translation></message>
<message><source>Samples used</source><translation>Muestras usadas</translation></message>
<message><source>Taxa not in every file</source><translation>Taxones que faltan en algún archivo</translation></message>
<message><source>Samples brought to</source><translation>Muestras igualadas a</translation></message>
<message><source>Cases have a median of {cases:,} reads, and controls {controls:,}.</source><translation>Los casos tienen una mediana de {cases:,} lecturas, y los controles, de {controls:,}.</translation></message>
<message><source>Before anything is learned, samples are brought to {level}.</source><translation>Antes de aprender nada, las muestras se igualan a {level}.</translation></message>
<message><source>Left out as too shallow: {samples}.</source><translation>Se excluyen por poca profundidad: {samples}.</translation></message>
<message><source>Before anything is learned, each site's samples are brought to one depth and detection floor.</source><translation>Antes de aprender nada, las muestras de cada zona se igualan a una misma profundidad y un mismo umbral de detección.</translation></message>
<message><source>The {site} microbiome tells cases from controls better than chance.</source><translation>El microbioma de la zona {site} distingue casos de controles mejor que el azar.</translation></message>
<message><source>On patients held out of training, the AUC is {auc}, where 0.5 is a coin toss ({size}).</source><translation>En pacientes reservadas, el AUC es {auc}; 0,5 equivale al azar ({size}).</translation></message>
<message><source>In a separate test against luck, the best of {tries} tries had an AUC of {auc:.2f}, which being picked flatters; with shuffled diagnoses, the best does as well {often} of the time (p = {p:.3f}).</source><translation>En una prueba aparte frente al azar, el mejor de {tries} intentos tuvo un AUC de {auc:.2f}, optimista por ser el elegido; con diagnósticos permutados, el mejor lo iguala el {often} de las veces (p = {p:.3f}).</translation></message>
<message><source>A site needs at least {fewest} cases and {fewest} controls. The nearest to that has {size}.</source><translation>Una zona necesita al menos {fewest} casos y {fewest} controles. La que más se acerca tiene {size}.</translation></message>
<message><source>Fewer than {fewest} cases have a control in the same batch or centre, so any difference between them may be the batch's. Sequence cases and controls together.</source><translation>Menos de {fewest} casos tienen un control en el mismo lote o centro, así que cualquier diferencia entre ellos puede deberse al lote. Secuencie juntos casos y controles.</translation></message>
<message><source>No evidence that the microbiome tells cases from controls here.</source><translation>No hay evidencia de que el microbioma distinga aquí casos de controles.</translation></message>
<message><source>The microbiome tells cases from controls better than chance.</source><translation>El microbioma distingue casos de controles mejor que el azar.</translation></message>
<message><source>In a separate test against luck, the model had an AUC of {auc:.2f}; shuffled diagnoses do as well {often} of the time (p = {p:.3f}).</source><translation>En una prueba aparte frente al azar, el modelo tuvo un AUC de {auc:.2f}; los diagnósticos permutados lo igualan el {often} de las veces (p = {p:.3f}).</translation></message>
<message><source>repeat sample</source><translation>muestra repetida</translation></message>
<message><source>repeat samples</source><translation>muestras repetidas</translation></message>
<message><source>No evidence: too few cases to judge.</source><translation>Sin evidencia: no hay casos suficientes para evaluar.</translation></message>
<message><source>No evidence: batch and diagnosis cannot be told apart.</source><translation>Sin evidencia: no se puede separar el lote del diagnóstico.</translation></message>
<message><source>A small p is not enough: the held-out AUC's interval must also be above 0.5, and it is not.</source><translation>Una p pequeña no basta: el intervalo del AUC en pacientes reservadas también debe quedar por encima de 0,5, y no es así.</translation></message>
<message><source>Left out, as some files have no place for them: {taxa}.</source><translation>Se excluyen, porque algunos archivos no los incluyen: {taxa}.</translation></message>
<message><source>Left out, so that cases and controls are sampled equally often: {samples}.</source><translation>Se excluyen, para que casos y controles tengan tantas muestras unos como otros: {samples}.</translation></message>
<message><source>{sites} have too few cases or controls to judge.</source><translation>{sites} no tienen casos o controles suficientes para evaluarlas.</translation></message>
<message><source>On batches held out whole, the AUC is {auc}.</source><translation>En lotes reservados enteros, el AUC es {auc}.</translation></message>
<message><source>No batch was recorded, so a run or a centre that goes with the diagnosis is not ruled out.</source><translation>No se registró el lote, así que no se descarta una carrera o un centro que coincida con el diagnóstico.</translation></message>
<message><source>What is found in some batches does not hold in the others.</source><translation>Lo que se encuentra en unos lotes no se mantiene en los demás.</translation></message>
<message><source>{site} has too few cases or controls to judge.</source><translation>{site} no tiene casos o controles suficientes para evaluarla.</translation></message>
<message><source>That is too often: a signal needs a p of {level:.2f} or less.</source><translation>Son demasiadas veces: una señal requiere una p de {level:.2f} o menos.</translation></message>
<message><source>A useful signal is not ruled out: that would take more patients.</source><translation>No se descarta una señal útil: para ello harían falta más pacientes.</translation></message>
<message><source>no column is read as the diagnosis, so these samples can be scored but not learned from.</source><translation>ninguna columna se lee como diagnóstico, así que estas muestras se pueden puntuar, pero no sirven para entrenar.</translation></message>
<message><source>No table of abundances was found. Add a file with a column or a row for each taxon, or say which columns are taxa.</source><translation>No se encontró ninguna tabla de abundancias. Añada un archivo con una columna o una fila por taxón, o indique qué columnas son taxones.</translation></message>
<message><source>Sample types: {types}.</source><translation>Tipos de muestra: {types}.</translation></message>
<message><source>Batches: {types}.</source><translation>Lotes: {types}.</translation></message>
<message><source>Centres: {types}.</source><translation>Centros: {types}.</translation></message>
<message><source>Naming the taxa</source><translation>Nombrando los taxones</translation></message>
<message><source>Putting the samples in order</source><translation>Ordenando las muestras</translation></message>
<message><source>it has neither taxa nor a column that is read</source><translation>no tiene taxones ni ninguna columna que se lea</translation></message>
<message><source>human reads are not a microbe, and were left out ({some})</source><translation>las lecturas humanas no son un microbio y se excluyeron ({some})</translation></message>
<message><source>unassigned reads are not a taxon, and were left out ({some}; {share:.1%} of all)</source><translation>las lecturas sin asignar no son un taxón y se excluyeron ({some}; {share:.1%} del total)</translation></message>
<message><source>{lost:.1%} of the abundance is not identified to a {rank}, and was left out</source><translation>el {lost:.1%} de la abundancia no está identificado a nivel de {rank} y se excluyó</translation></message>
<message><source>the taxonomy lacks {features}, kept under the name given: {some}</source><translation>la taxonomía no incluye {features}; se mantiene el nombre original: {some}</translation></message>
<message><source>{entries} with the name of another were added to it: {some}</source><translation>se sumaron las entradas con el mismo nombre ({entries}): {some}</translation></message>
<message><source>{cell} (of {samples}): the sample adds up to {sum:.3g} where most add up to {whole}, and was scaled to match.</source><translation>{cell} (de {samples}): la muestra suma {sum:.3g} y la mayoría suma {whole}, así que se reescaló.</translation></message>
<message><source>{name}: "{taxon}" holds the reads of the other taxa, so the table counts them again at every rank. Export one rank, or whole lineages.</source><translation>{name}: «{taxon}» contiene las lecturas de los demás taxones, así que la tabla las cuenta de nuevo en cada rango. Exporte un solo rango o linajes completos.</translation></message>
<message><source>feature##a taxon</source><translation>OTU o ASV</translation></message>
<message><source>features##taxa</source><translation>OTU o ASV</translation></message>
<message><source>entry</source><translation>entrada</translation></message>
<message><source>entries</source><translation>entradas</translation></message>
<message><source>such sample</source><translation>muestra así</translation></message>
<message><source>such samples</source><translation>muestras así</translation></message>
<message><source>is not a number</source><translation>no es un número</translation></message>
<message><source>is negative. Give counts, fractions or percentages, not transformed values</source><translation>es negativo. Use recuentos, fracciones o porcentajes, no valores transformados</translation></message>
<message><source>was read as zero</source><translation>se leyó como cero</translation></message>
<message><source>Checking {name}</source><translation>Comprobando {name}</translation></message>
<message><source>has no % sign, unlike the rest of its sample</source><translation>no lleva el signo %, a diferencia del resto de su muestra</translation></message>
<message><source>{name}: abundances such as "{text}" could be in thousands or decimals.</source><translation>{name}: en abundancias como "{text}", el separador podría ser de miles o decimal.</translation></message>
<message><source>1{mark}234 is 1234</source><translation>1{mark}234 es 1234</translation></message>
<message><source>1{mark}234 is a little over 1</source><translation>1{mark}234 es algo más de 1</translation></message>
<message><source>and {cells}</source><translation>y {cells}</translation></message>
<message><source>more cell</source><translation>celda más</translation></message>
<message><source>more cells</source><translation>celdas más</translation></message>
<message><source>row {rows} not read as data ({reason}).</source><translation>la fila {rows} no se leyó como datos ({reason}).</translation></message>
<message><source>rows {rows} not read as data ({reason}).</source><translation>las filas {rows} no se leyeron como datos ({reason}).</translation></message>
<message><source>Finding the samples in {name}</source><translation>Buscando las muestras en {name}</translation></message>
<message><source>is neither yes nor no. Read it as yes for a case or no for a control</source><translation>no es sí ni no. Léalo como sí para un caso o como no para un control</translation></message>
<message><source>--case needs a diagnosis column. Name it with --column "HEADER=diagnosis".</source><translation>--case necesita una columna de diagnóstico. Indíquela con --column "ENCABEZADO=diagnosis".</translation></message>
<message><source>{values} read as a control, though named like a case. If it is one, add a --case.</source><translation>{values} se lee como control, aunque su nombre parece el de un caso. Si lo es, añada un --case.</translation></message>
<message><source>--case: no diagnosis is {absent}. They are {values}.</source><translation>--case: ningún diagnóstico es {absent}. Son {values}.</translation></message>
<message><source>{name} holds neither a feature table nor a taxonomy, which are the artifacts that can be read.</source><translation>{name} no contiene una tabla de abundancias ni una taxonomía, que son los artefactos que se pueden leer.</translation></message>
<message><source>{name}, sample metadata</source><translation>{name}, metadatos de las muestras</translation></message>
<message><source>{name} is a Kraken report, which stacks its ranks. Import Bracken's table instead.</source><translation>{name} es un informe de Kraken, que apila los rangos. Importe en su lugar la tabla de Bracken.</translation></message>
<message><source>{name} is damaged or incomplete, or is not a QIIME 2 artifact.</source><translation>{name} está dañado o incompleto, o no es un artefacto de QIIME 2.</translation></message>
<message><source>{name} is damaged or incomplete, or is not a BIOM table.</source><translation>{name} está dañado o incompleto, o no es una tabla BIOM.</translation></message>
<message><source>{name} unpacks to a size out of all proportion to its own, which is past the limit.</source><translation>{name} ocupa al descomprimirse un tamaño desproporcionado, que supera el límite.</translation></message>
<message><source>the header is one cell short, as R writes it, so the first column was read as the names of the rows</source><translation>al encabezado le falta una celda, como lo escribe R, así que la primera columna se leyó como nombres de fila</translation></message>
<message><source>{name} starts with the abundances of "{taxon}". Add a first row that names the samples.</source><translation>{name} empieza por las abundancias de "{taxon}". Añada una primera fila con los nombres de las muestras.</translation></message>
<message><source>comment</source><translation>comentario</translation></message>
<message><source>{samples} with fewer than {fewest} reads, too few to learn from or to score: {names}.</source><translation>{samples} con menos de {fewest} lecturas, demasiado pocas para entrenar o puntuar: {names}.</translation></message>
<message><source>{table} has no sample ID to join the metadata by. Say which column it is.</source><translation>{table} no tiene un ID de muestra con el que unir los metadatos. Indique qué columna es.</translation></message>
<message><source>no ID</source><translation>sin ID</translation></message>
<message><source>No ID in {sheet} ({there}) matches one in the abundances ({here}).</source><translation>Ningún ID de {sheet} ({there}) coincide con los de las abundancias ({here}).</translation></message>
<message><source>{sheet} has {rows} with no abundances: {names}.</source><translation>{sheet} tiene {rows} sin abundancias: {names}.</translation></message>
<message><source>{samples} not in {sheet}, and kept: {names}.</source><translation>se conserva lo que no está en {sheet} ({samples}): {names}.</translation></message>
<message><source>IDs that a program had respelled were matched with {sheet}: {pairs}.</source><translation>Los ID que un programa había alterado se emparejaron con {sheet}: {pairs}.</translation></message>
<message><source>not in the metadata</source><translation>no está en los metadatos</translation></message>
<message><source>whose ID is not in the metadata</source><translation>cuyo ID no está en los metadatos</translation></message>
<message><source>empty##a sample</source><translation>sin lecturas</translation></message>
<message><source>with no reads of any taxon (empty)</source><translation>sin lecturas de ningún taxón</translation></message>
<message><source>there are more than {most} sample types, which is the limit.</source><translation>hay más de {most} tipos de muestra, que es el límite.</translation></message>
<message><source>the sample "{id}" is there {count} times.</source><translation>la muestra "{id}" aparece {count} veces.</translation></message>
<message><source>{ids} may be one patient. Spell them alike, or apart.</source><translation>{ids} pueden ser la misma paciente. Escríbalos igual o claramente distintos.</translation></message>
<message><source>No column is read as the patient, so each sample is its own patient. If anyone gave several samples, the results will be too good.</source><translation>Ninguna columna se lee como paciente, así que cada muestra cuenta como una paciente. Si alguna aportó varias muestras, los resultados serán demasiado optimistas.</translation></message>
<message><source>The table of abundances</source><translation>La tabla de abundancias</translation></message>
<message><source>no abundances</source><translation>sin abundancias</translation></message>
<message><source>"{id}" has more than one {label}: {values}.</source><translation>"{id}" tiene más de un {label}: {values}.</translation></message>
<message><source>the {label} of "{id}" is "{here}" here, but "{there}" in {cell}.</source><translation>el {label} de "{id}" es "{here}" aquí, pero "{there}" en {cell}.</translation></message>
<message><source>Patients are in several tables, which are read as repeat samples of one site. If they are different sites, give each table a Sample type column.</source><translation>Hay pacientes en varias tablas, que se leen como muestras repetidas de una misma zona. Si son zonas distintas, añada a cada tabla una columna Tipo de muestra.</translation></message>
<message><source>no patient</source><translation>sin paciente</translation></message>
<message><source>with neither a patient nor a diagnosis</source><translation>sin paciente ni diagnóstico</translation></message>
<message><source>there is no {label} for {who}.</source><translation>falta el {label} de {who}.</translation></message>
<message><source>patient "{patient}" has two diagnoses, a case and a control.</source><translation>la paciente "{patient}" tiene dos diagnósticos: caso y control.</translation></message>
<message><source>left out {samples} {why}: {names}.</source><translation>exclusión de {samples} {why}: {names}.</translation></message>
<message><source>The sample types were taken from the names of the sheets or files.</source><translation>Los tipos de muestra se tomaron de los nombres de las hojas o archivos.</translation></message>
<message><source>There is no sample with any reads.</source><translation>Ninguna muestra tiene lecturas.</translation></message>
<message><source>with neither a sample type nor a diagnosis</source><translation>sin tipo de muestra ni diagnóstico</translation></message>
<message><source>no column is read as an ID, so the samples were numbered.</source><translation>ninguna columna se lee como ID, así que las muestras se numeraron.</translation></message>
<message><source>{name}, with a column a sample</source><translation>{name}, con una columna por muestra</translation></message>
<message><source>{cell}: every row needs a sample and a taxon.</source><translation>{cell}: cada fila necesita una muestra y un taxón.</translation></message>
<message><source>{cell}: this sample already has a row for this taxon.</source><translation>{cell}: esta muestra ya tiene una fila para este taxón.</translation></message>
<message><source>{cell}: "{id}" has two lineages.</source><translation>{cell}: "{id}" tiene dos linajes.</translation></message>
<message><source>{cell}: "{text}" is not an abundance.</source><translation>{cell}: "{text}" no es una abundancia.</translation></message>
<message><source>The rank cannot be "{given}": these taxa {why}.</source><translation>El nivel no puede ser "{given}": estos taxones {why}.</translation></message>
<message><source>are not given to that rank</source><translation>no llegan a ese nivel</translation></message>
<message><source>have no lineage, so they cannot be summed</source><translation>no tienen linaje, así que no se pueden sumar</translation></message>
<message><source>as in the files</source><translation>como en los archivos</translation></message>
<message><source>The table counts each read again at every rank, so only one rank is read.</source><translation>La tabla repite cada lectura en todos los niveles, así que solo se lee uno.</translation></message>
<message><source>Rank of the taxa: {rank}.</source><translation>Nivel taxonómico: {rank}.</translation></message>
<message><source>it is the patient</source><translation>es la paciente</translation></message>
<message><source>it is a batch</source><translation>es un lote</translation></message>
<message><source>it is something else</source><translation>es otra cosa</translation></message>
<message><source>{name}: "{header}" is not read, but it puts the samples in {count:,} groups, each with one diagnosis. If they are patients or batches, a model could learn to tell them apart instead of the diagnosis.</source><translation>{name}: "{header}" no se lee, pero reparte las muestras en {count:,} grupos, cada uno con un solo diagnóstico. Si son pacientes o lotes, un modelo podría aprender a distinguirlos en lugar del diagnóstico.</translation></message>
<message><source>{name}: nothing shows whether its rows or its columns are the taxa.</source><translation>{name}: nada indica si los taxones son las filas o las columnas.</translation></message>
<message><source>from "{first}" to "{last}"</source><translation>de "{first}" a "{last}"</translation></message>
<message><source>each row is a taxon</source><translation>cada fila es un taxón</translation></message>
<message><source>each column is a taxon</source><translation>cada columna es un taxón</translation></message>
<message><source>No feature of {sheet} is in the abundances. Is it from another run?</source><translation>Ninguna OTU o ASV de {sheet} está en las abundancias. ¿Es de otra secuenciación?</translation></message>
<message><source>Finding the table in {name}</source><translation>Buscando la tabla en {name}</translation></message>
<message><source>{name}: row {row} does not have as many cells as the header. The file may be cut short, or a separator may be astray.</source><translation>{name}: la fila {row} no tiene tantas celdas como el encabezado. Puede que el archivo esté cortado o que haya un separador fuera de sitio.</translation></message>
<message><source>{name} holds the samples at several cut-offs.</source><translation>{name} contiene las muestras con varios umbrales.</translation></message>
<message><source>; {zeros:,} that no sample has will be dropped</source><translation>; se descartarán los que no están en ninguna muestra ({zeros:,})</translation></message>
<message><source>Feature ID</source><translation>ID de OTU o ASV</translation></message>
<message><source>Lineage</source><translation>Linaje</translation></message>
<message><source>another cut-off</source><translation>otro umbral</translation></message>
<message><source>you left it out</source><translation>usted la excluyó</translation></message>
<message><source>the OTUs at {label}</source><translation>las OTU a {label}</translation></message>
<message><source>unassigned</source><translation>sin asignar</translation></message>
<message><source>{name}: which columns are the taxa? Nothing shows whether these are taxa or measurements, which could give the diagnosis away: {columns}. If no range fits, ignore the columns that are not taxa.</source><translation>{name}: ¿qué columnas son los taxones? Nada indica si estas son taxones o mediciones, que podrían delatar el diagnóstico: {columns}. Si ningún intervalo sirve, ignore las columnas que no sean taxones.</translation></message>
<message><source>{name} has the paper's headers, so every column of numbers after them is read as a taxon. Ignore any that is not one.</source><translation>{name} tiene los encabezados del artículo, así que cada columna numérica posterior se lee como un taxón. Ignore las que no lo sean.</translation></message>
<message><source>from {first} to {last}</source><translation>de {first} a {last}</translation></message>
<message><source>each row is a taxon and each column a sample, so the table is shown turned</source><translation>cada fila es un taxón y cada columna una muestra, así que la tabla se muestra traspuesta</translation></message>
<message><source>{columns} not read as a sample</source><translation>no se lee como muestra: {columns}</translation></message>
<message><source>Decision tree</source><translation>Árbol de decisión</translation></message>
<message><source>Linear SVC</source><translation>SVC lineal</translation></message>
<message><source>RBF SVC</source><translation>SVC RBF</translation></message>
<message><source>Comparing sites and models</source><translation>Comparando zonas y modelos</translation></message>
<message><source>Shuffling the diagnoses: {first} to {last} of {total}</source><translation>Permutando los diagnósticos: {first} a {last} de {total}</translation></message>
<message><source>This model has not been checked, so there is no evidence that its scores mean anything.</source><translation>Este modelo no se ha validado, así que no hay evidencia de que sus puntuaciones signifiquen algo.</translation></message>
<message><source>This model was checked without allowing for sequencing depth or batch. Train it again.</source><translation>Este modelo se comprobó sin tener en cuenta la profundidad de secuenciación ni el lote. Entrénelo de nuevo.</translation></message>
<message><source>Scored as if new</source><translation>Como nueva</translation></message>
<message><source>Unfamiliar taxa</source><translation>Taxones no vistos</translation></message>
<message><source>The chance of being a case, for a patient like those that the model learned from, at the prevalence that is stated. It is not a diagnosis.</source><translation>La probabilidad de ser un caso, para una paciente como aquellas de las que aprendió el modelo y con la prevalencia indicada. No es un diagnóstico.</translation></message>
<message><source>The model learned from this patient, so her chance is the one that she got while she was left out.</source><translation>El modelo aprendió de esta paciente, así que su probabilidad es la que obtuvo cuando se la dejó fuera.</translation></message>
<message><source>The share of the patient's reads that belong to taxa which the model never saw at that site.</source><translation>La proporción de las lecturas de la paciente que son de taxones que el modelo nunca vio en esa zona.</translation></message>
<message><source>{cases} and {controls}</source><translation>{cases} y {controls}</translation></message>
<message><source>{model} on {site}, from {size}</source><translation>{model} en {site}, con {size}</translation></message>
<message><source>It has not been shown to tell who has the diagnosis better than guessing.</source><translation>No se ha demostrado que distinga mejor que el azar quién tiene el diagnóstico.</translation></message>
<message><source>simulated endometriosis</source><translation>endometriosis simulada</translation></message>
<message><source>being a case ({condition})</source><translation>ser un caso ({condition})</translation></message>
<message><source>shares as given</source><translation>las proporciones tal como se dieron</translation></message>
<message><source>{model}, from {size}</source><translation>{model}, con {size}</translation></message>
<message><source>simulated patient</source><translation>paciente simulada</translation></message>
<message><source>simulated patients</source><translation>pacientes simuladas</translation></message>
<message><source>So far it tells who has the diagnosis better than guessing.</source><translation>Por ahora distingue mejor que el azar quién tiene el diagnóstico.</translation></message>
<message><source>There are too few patients to tell whether it works.</source><translation>Hay muy pocas pacientes para saber si funciona.</translation></message>
<message><source>Patients with and without the diagnosis were sequenced apart, so they cannot be compared.</source><translation>Las pacientes con y sin el diagnóstico se secuenciaron por separado, así que no se pueden comparar.</translation></message>
<message><source>case</source><translation>caso</translation></message>
<message><source>control</source><translation>control</translation></message>
<message><source>being a case</source><translation>ser un caso</translation></message>
<message><source>{depth:,} reads each</source><translation>{depth:,} lecturas cada una</translation></message>
<message><source>a detection floor of {floor}</source><translation>un umbral de detección del {floor}</translation></message>
<message><source>Check##what checking found</source><translation>Validación</translation></message>
<message><source>A case is</source><translation>Definición de caso</translation></message>
<message><source>Model chosen</source><translation>Modelo elegido</translation></message>
<message><source>Rank##of taxa</source><translation>Nivel taxonómico</translation></message>
<message><source>What it finds may come from where or when the samples were sequenced.</source><translation>Lo que encuentra puede deberse a dónde o cuándo se secuenciaron las muestras.</translation></message>
<message><source>or</source><translation>o</translation></message>
<message><source>As in the files</source><translation>Como en los archivos</translation></message>
<message><source>Ridge</source><translation>Ridge</translation></message>
<message><source>Scaled ridge</source><translation>Ridge escalado</translation></message>
<message><source>Forest</source><translation>Bosque</translation></message>
<message><source>Ridge or forest, whichever is best</source><translation>Ridge o bosque, el mejor</translation></message>
<message><source>Ridge on log-ratios</source><translation>Ridge sobre log-cocientes</translation></message>
<message><source>Forest on log abundances</source><translation>Bosque sobre log-abundancias</translation></message>
<message><source>{model}, as published</source><translation>{model}, como se publicó</translation></message>
<message><source>{name} is not a microbiome model.</source><translation>{name} no es un modelo de microbioma.</translation></message>
<message><source>No sample has a diagnosis to learn from. Add the metadata file, and say which column is the diagnosis.</source><translation>Ninguna muestra tiene un diagnóstico del que aprender. Añada el archivo de metadatos e indique qué columna es el diagnóstico.</translation></message>
<message><source>Training needs at least {fewest} cases and {fewest} controls sampled at one site. The data has {size} in all, counting patients.</source><translation>Para entrenar hacen falta al menos {fewest} casos y {fewest} controles con muestra de una misma zona. En total, contando pacientes, hay {size}.</translation></message>
<message><source>Samples of under {fewest} reads do not count.</source><translation>Las muestras de menos de {fewest} lecturas no cuentan.</translation></message>
<message><source>Kept: the folds in which some patient was called a case; the paper drops the rest, though they are the folds where the cases were missed. F1 count: the kept folds whose F1 is not 0/0; the others count as 0, as in the paper's tables. Pooled figures drop nothing.</source><translation>Conservadas: las particiones en que alguna paciente se clasificó como caso; el artículo descarta el resto, aunque son aquellas en que no se detectaron los casos. N.º con F1: las conservadas cuyo F1 no es 0/0; las demás cuentan como 0, como en las tablas del artículo. Las cifras agrupadas no descartan nada.</translation></message>
<message><source>Quick: 10 repeats</source><translation>Rápido: 10 repeticiones</translation></message>
<message><source>As published: 100 repeats</source><translation>Como se publicó: 100 repeticiones</translation></message>
<message><source>Logistic</source><translation>Logística</translation></message>
<message><source>Tree</source><translation>Árbol</translation></message>
<message><source>{fits} stopped unfinished after {steps:,} steps.</source><translation>{fits} sin converger tras {steps:,} pasos.</translation></message>
<message><source>Kept##folds</source><translation>Conservadas</translation></message>
<message><source>F1 count</source><translation>N.º con F1</translation></message>
<message><source>Pooled F1</source><translation>F1 agrupado</translation></message>
<message><source>Pooled AUC</source><translation>AUC agrupado</translation></message>
<message><source>The paper's tables: {count} of {total}</source><translation>Tablas del artículo: {count} de {total}</translation></message>
<message><source>The protocol of Caballero et al. 2024 on this data: abundances in ppm, and {repeats} repeats of stratified folds. The best of so many figures is high even on noise, so the verdict does not rest on them. Grey sites have fewer than {fewest} cases or controls.</source><translation>El protocolo de Caballero et al. 2024 con estos datos: abundancias en ppm y {repeats} repeticiones de particiones estratificadas. La mejor de tantas cifras es alta incluso con ruido, así que el veredicto no se basa en ellas. Las zonas en gris tienen menos de {fewest} casos o controles.</translation></message>
<message><source>The paper's tables</source><translation>Tablas del artículo</translation></message>
<message><source>Random baseline</source><translation>Referencia aleatoria</translation></message>
<message><source>A guess that calls patients cases at the site's own rate.</source><translation>Clasifica pacientes como casos al azar, con la frecuencia propia de la zona.</translation></message>
<message><source>fit</source><translation>ajuste</translation></message>
<message><source>fits</source><translation>ajustes</translation></message>
<message><source>Accuracy</source><translation>Exactitud</translation></message>
<message><source>Precision</source><translation>Precisión</translation></message>
<message><source>Recall</source><translation>Sensibilidad</translation></message>
<message><source>Folds a repeat</source><translation>Particiones por repetición</translation></message>
<message><source>{figure} SD</source><translation>{figure} (DE)</translation></message>
<message><source>F1, as the paper reports it</source><translation>F1, como en el artículo</translation></message>
<message><source>Means over the kept folds only.</source><translation>Medias solo de las particiones conservadas.</translation></message>
<message><source>F1, with no fold dropped</source><translation>F1, sin descartar particiones</translation></message>
<message><source>The same predictions, pooled.</source><translation>Las mismas predicciones, agrupadas.</translation></message>
<message><source>Patient {patient}</source><translation>Paciente {patient}</translation></message>
<message><source>{patient}, sample {sample}</source><translation>{patient}, muestra {sample}</translation></message>
<message><source>That row is no longer in the data.</source><translation>Esa fila ya no está en los datos.</translation></message>
<message><source>Either every sample has a sample type, or none has.</source><translation>O todas las muestras tienen tipo de muestra, o no lo tiene ninguna.</translation></message>
<message><source>There can be at most {most} sample types.</source><translation>Puede haber como máximo {most} tipos de muestra.</translation></message>
<message><source>With no Sample IDs, it is not clear which of the new samples are hers.</source><translation>Sin ID de muestra, no está claro cuáles de las muestras nuevas son suyas.</translation></message>
<message><source>Sample "{sample}" would become one of patient "{patient}".</source><translation>La muestra "{sample}" pasaría a ser de la paciente "{patient}".</translation></message>
<message><source>Her samples are not in the new data, whose taxa are summed to another rank.</source><translation>Sus muestras no están en los datos nuevos, cuyos taxones se suman a otro rango.</translation></message>
<message><source>Abundances</source><translation>Abundancias</translation></message>
<message><source>replaced##abundances</source><translation>sustituidas</translation></message>
<message><source>as held##abundances</source><translation>las guardadas</translation></message>
<message><source>Most of these reads are of taxa that the workspace lacks. Were they named by another pipeline?</source><translation>La mayoría de estas lecturas son de taxones que no están en el espacio de trabajo. ¿Los nombró otro pipeline?</translation></message>
<message><source>The workspace has {samples} with a diagnosis and other abundances. If these are new patients, give them IDs of their own. If they are the same ones, import their diagnoses with them.</source><translation>El espacio de trabajo ya tiene {samples} con diagnóstico y otras abundancias. Si son pacientes nuevas, asígneles ID propios. Si son las mismas, importe con ellas sus diagnósticos.</translation></message>
<message><source>as its files had them</source><translation>como venían en sus archivos</translation></message>
<message><source>by {rank}</source><translation>por {rank}</translation></message>
<message><source>The workspace holds taxa {held}. Choose the same, in the note on the rank below.</source><translation>El espacio de trabajo guarda los taxones {held}. Elija lo mismo abajo, en la nota sobre el nivel taxonómico.</translation></message>
<message><source>Patient {patient} would have two diagnoses. Import all of a patient's samples.</source><translation>La paciente {patient} tendría dos diagnósticos. Importe todas las muestras de cada paciente.</translation></message>
<message><source>Only one of the workspace and the file gives sample types, so the sites cannot be matched.</source><translation>Los tipos de muestra constan solo en el espacio de trabajo o solo en el archivo, así que no se pueden emparejar las zonas.</translation></message>
<message><source>There is no patient "{patient}". IDs must match exactly, zeros included.</source><translation>No existe la paciente "{patient}". Los ID deben coincidir exactamente, ceros incluidos.</translation></message>
<message><source>Check that the body site, the rank and the taxonomy are those of the training data.</source><translation>Compruebe que la zona del cuerpo, el rango y la taxonomía son los de los datos de entrenamiento.</translation></message>
<message><source>No evidence</source><translation>Sin evidencia</translation></message>
<message><source>Site missing</source><translation>Falta la zona</translation></message>
<message><source>Used in training</source><translation>Usada al entrenar</translation></message>
<message><source>A training patient's ID</source><translation>ID de una paciente de entrenamiento</translation></message>
<message><source>Another run's OTUs</source><translation>OTU de otro análisis</translation></message>
<message><source>Unlike training</source><translation>Distinta del entrenamiento</translation></message>
<message><source>Another population</source><translation>Otra población</translation></message>
<message><source>Too few reads</source><translation>Pocas lecturas</translation></message>
<message><source>Rare taxa cut</source><translation>Taxones raros filtrados</translation></message>
<message><source>Taxa missing</source><translation>Faltan taxones</translation></message>
<message><source>{share} of the sample is taxa that the model has never seen, or never in such amounts.</source><translation>El {share} de la muestra son taxones que el modelo nunca ha visto, o nunca en tal cantidad.</translation></message>
<message><source>The sample is no finer than {reads:,} reads, and the model needs {needed:,}. Sequence it more deeply.</source><translation>La muestra no pasa de una resolución de {reads:,} lecturas, y el modelo necesita {needed:,}. Secuénciela con más profundidad.</translation></message>
<message><source>The sample has no taxon under {limit}, where the model reads down to {finest}. Export it with no filter on rare taxa.</source><translation>La muestra no tiene ningún taxón por debajo del {limit}, y el modelo lee hasta el {finest}. Expórtela sin filtrar los taxones raros.</translation></message>
<message><source>The sample lacks most of the taxa that nearly all training patients had.</source><translation>A la muestra le falta la mayoría de los taxones que tenían casi todas las pacientes de entrenamiento.</translation></message>
<message><source>There is no evidence that this model beats chance, so a score would mean nothing.</source><translation>No hay evidencia de que este modelo supere al azar, así que una puntuación no significaría nada.</translation></message>
<message><source>The taxa are known only by number, and nothing shows that the model's run numbered them. Import the whole table of that run, or train with a taxonomy at a rank such as genus.</source><translation>Los taxones solo se conocen por su número, y nada indica que se numeraran en el mismo análisis que los del modelo. Importe la tabla entera de ese análisis, o entrene con una taxonomía a un rango como el género.</translation></message>
<message><source>The file has no place for taxa that carry {weight} of the model's weight, such as {taxa}. Export it unfiltered, with a 0 for each taxon that was looked for and not found.</source><translation>El archivo no incluye taxones que suponen el {weight} del peso del modelo, como {taxa}. Expórtelo sin filtrar, con un 0 en cada taxón que se buscó y no se encontró.</translation></message>
<message><source>The model has not been checked. Check it, or train it again.</source><translation>El modelo no se ha comprobado. Compruébelo o entrénelo de nuevo.</translation></message>
<message><source>The model learned from this patient's diagnosis, and has no held-out score for her.</source><translation>El modelo aprendió del diagnóstico de esta paciente y no tiene una puntuación suya como paciente reservada.</translation></message>
<message><source>The model needs a sample whose type is {needs}.</source><translation>El modelo necesita una muestra de tipo {needs}.</translation></message>
<message><source>Scoring</source><translation>Puntuando</translation></message>
<message><source>The model's training data named no site, and this data has several.</source><translation>Los datos de entrenamiento del modelo no indicaban ninguna zona, y estos tienen varias.</translation></message>
<message><source>The bars start from the chance of a made-up patient with typical abundances.</source><translation>Las barras parten de la probabilidad de una paciente ficticia con abundancias típicas.</translation></message>
<message><source>What it learned from her</source><translation>Lo que aprendió de ella</translation></message>
<message><source>taken back</source><translation>descontado</translation></message>
<message><source>With typical abundances</source><translation>Con abundancias típicas</translation></message>
<message><source>This patient</source><translation>Esta paciente</translation></message>
<message><source>{site} taxa</source><translation>Taxones: {site}</translation></message>
<message><source>not in the file</source><translation>no figura en el archivo</translation></message>
<message><source>not found</source><translation>no detectado</translation></message>
<message><source>Training</source><translation>Entrenando</translation></message>
<message><source>Taken together, the new samples differ from the training samples even in taxa that say little about the diagnosis, as those of another population or laboratory do. Train a model on patients like these.</source><translation>En conjunto, las muestras nuevas difieren de las del entrenamiento incluso en taxones que dicen poco del diagnóstico, como ocurre con las de otra población u otro laboratorio. Entrene un modelo con pacientes como estas.</translation></message>
<message><source>Result##of scoring</source><translation>Resultado</translation></message>
<message><source>Scored from</source><translation>Zona usada</translation></message>
<message><source>What makes up each chance</source><translation>Qué compone cada probabilidad</translation></message>
<message><source>The baseline and what each taxon contributes add up to the chance</source><translation>El valor basal y lo que aporta cada taxón suman la probabilidad</translation></message>
<message><source>Only {most} of {count:,} patients, starting with those who have no diagnosis. Export a patient to see any other.</source><translation>Solo {most} de {count:,} pacientes, empezando por las que no tienen diagnóstico. Para ver cualquier otra, expórtela por separado.</translation></message>
<message><source>{count:,} other taxa</source><translation>{count:,} taxones más</translation></message>
<message><source>The diagnosis is: {condition}.</source><translation>El diagnóstico es: {condition}.</translation></message>
<message><source>Explaining each patient</source><translation>Explicando cada paciente</translation></message>
<message><source>Share of the sample</source><translation>Proporción de la muestra</translation></message>
<message><source>Microbiome score</source><translation>Puntuación del microbioma</translation></message>
<message><source>Microbiome scores</source><translation>Puntuaciones del microbioma</translation></message>
<message><source>The model was trained on this patient, so this is the score that she got while left out of training.</source><translation>El modelo se entrenó con esta paciente, así que esta es la puntuación que obtuvo cuando se la dejó fuera del entrenamiento.</translation></message>
<message><source>If the model was trained on this patient's diagnosis, this score is no test of it.</source><translation>Si el modelo se entrenó con el diagnóstico de esta paciente, esta puntuación no lo pone a prueba.</translation></message>
<message><source>The model was trained on simulated data.</source><translation>El modelo se entrenó con datos simulados.</translation></message>
<message><source>The taxa are known only by number, and were taken to be numbered as in the model's run.</source><translation>Los taxones solo se conocen por su número, y se ha supuesto que se numeraron en el mismo análisis que los del modelo.</translation></message>
<message><source>Scored on the shared taxa: the file has no place for some that carry {weight} of the model's weight.</source><translation>Puntuación con los taxones comunes: el archivo no incluye algunos que suponen el {weight} del peso del modelo.</translation></message>
<message><source>Patient {patient}: {chance} chance of {diagnosis}.</source><translation>Paciente {patient}: {chance} de probabilidad de {diagnosis}.</translation></message>
<message><source>At a prevalence of {given}. In the training data it was {usual}.</source><translation>Con una prevalencia del {given}. En los datos de entrenamiento era del {usual}.</translation></message>
<message><source>Signal</source><translation>Señal</translation></message>
<message><source>Signal, held out</source><translation>Señal, reservada</translation></message>
<message><source>Scored</source><translation>Puntuada</translation></message>
<message><source>Patient {patient} cannot be scored.</source><translation>No se puede puntuar a la paciente {patient}.</translation></message>
<message><source>At a prevalence of {given}, as in the training data. A clinic's is often lower.</source><translation>Con una prevalencia del {given}, como en los datos de entrenamiento. La de una clínica suele ser menor.</translation></message>
<message><source>Case</source><translation>Caso</translation></message>
<message><source>Control</source><translation>Control</translation></message>
<message><source>The prevalence must be above 0% and below 100%.</source><translation>La prevalencia debe ser mayor que el 0% y menor que el 100%.</translation></message>
<message><source>There is no patient "{patient}". The patients are {some}.</source><translation>No existe la paciente "{patient}". Las pacientes son {some}.</translation></message>
<message><source>{unseen} of the sample is taxa that the model has never seen.</source><translation>El {unseen} de la muestra son taxones que el modelo nunca ha visto.</translation></message>
<message><source>The model's samples and these were both taken to be {site}.</source><translation>Se supuso que tanto las muestras del modelo como estas son de tipo {site}.</translation></message>
<message><source>Give each sample one row, and each taxon one column. Replace the four taxa with your own, as many as you have.</source><translation>Use una fila por muestra y una columna por taxón. Sustituya los cuatro taxones por los suyos, tantos como tenga.</translation></message>
<message><source>Abundances may be counts, fractions or percentages. A blank is zero.</source><translation>Las abundancias pueden ser recuentos, fracciones o porcentajes. Una celda en blanco es cero.</translation></message>
<message><source>Give a patient the same ID on all her samples, and use codes, never names.</source><translation>Dé a cada paciente el mismo ID en todas sus muestras y use códigos, nunca nombres.</translation></message>
<message><source>Leave the diagnosis blank for a patient who is only to be scored.</source><translation>Deje el diagnóstico en blanco si la paciente solo se va a puntuar.</translation></message>
<message><source>You can instead import your pipeline's own files (QIIME 2, BIOM, MetaPhlAn or mothur) with their metadata.</source><translation>También puede importar los archivos de su pipeline (QIIME 2, BIOM, MetaPhlAn o mothur) con sus metadatos.</translation></message>
<message><source>95% from</source><translation>95%: de</translation></message>
<message><source>Page {page} of {pages}</source><translation>Página {page} de {pages}</translation></message>
<message><source>(SIMULATED)</source><translation>(SIMULADO)</translation></message>
<message><source>Writing {sheet}</source><translation>Escribiendo {sheet}</translation></message>
<message><source>Saving {name}</source><translation>Guardando {name}</translation></message>
<message><source>The chance that a success was scored above a failure: 0.5 is a coin toss, and 1 is perfect.</source><translation>La probabilidad de que un éxito puntúe más que un fracaso: 0,5 es azar y 1 es perfecto.</translation></message>
<message><source>The mean squared gap between the chance and what happened. Lower is better.</source><translation>La diferencia cuadrática media entre la probabilidad y lo ocurrido. Cuanto menor, mejor.</translation></message>
<message><source>1 is right. Below 1, the chances are more extreme than they should be.</source><translation>Lo correcto es 1. Por debajo de 1, las probabilidades son más extremas de lo debido.</translation></message>
<message><source>0 is right. Above 0 the chances are too low overall, and below 0 too high.</source><translation>Lo correcto es 0. Por encima, las probabilidades son en conjunto demasiado bajas; por debajo, demasiado altas.</translation></message>
<message><source>Effect on the chance (points)</source><translation>Efecto en la probabilidad (puntos)</translation></message>
<message><source>The further above the diagonal, the better the outcomes are told apart. The band is the 95% interval.</source><translation>Cuanto más por encima de la diagonal, mejor se distinguen los resultados. La banda es el intervalo del 95%.</translation></message>
<message><source>Groups with similar chances, with 95% intervals. On the diagonal, the chances mean what they say.</source><translation>Grupos de probabilidad parecida, con intervalos del 95%. En la diagonal, las probabilidades se cumplen.</translation></message>
<message><source>How far each factor moves the chance, up or down.</source><translation>Cuánto sube o baja cada factor la probabilidad.</translation></message>
<message><source>A dot a case. Blue is a low value or the first category, orange a high one or the last; grey is a gap.</source><translation>Un punto por caso. Azul: valor bajo o primera categoría; naranja: valor alto o última; gris: no consta.</translation></message>
<message><source>ROC curve</source><translation>Curva ROC</translation></message>
<message><source>Predicted {outcome}</source><translation>Previsto: {outcome}</translation></message>
<message><source>Observed {outcome}</source><translation>Observado: {outcome}</translation></message>
<message><source>Calibration</source><translation>Calibración</translation></message>
<message><source>Importance</source><translation>Importancia</translation></message>
<message><source>Beeswarm</source><translation>Enjambre</translation></message>
<message><source>{what} above a cut-off</source><translation>{what} por encima de un umbral</translation></message>
<message><source>Density</source><translation>Densidad</translation></message>
<message><source>Mean size of the effect on the chance (points)</source><translation>Efecto medio en la probabilidad (puntos)</translation></message>
<message><source>Accepts: {accepted}.</source><translation>Admite: {accepted}.</translation></message>
<message><source>Notes</source><translation>Notas</translation></message>
<message><source>Accepts: {accepted}. {note}</source><translation>Admite: {accepted}. {note}</translation></message>
<message><source>How to fill in this workbook</source><translation>Cómo rellenar este libro</translation></message>
<message><source>Chance (bars are in percentage points)</source><translation>Probabilidad (barras en puntos porcentuales)</translation></message>
<message><source>{count} factors</source><translation>{count} factores</translation></message>
<message><source>{count} other factors</source><translation>Otros {count} factores</translation></message>
<message><source>All factors</source><translation>Todos los factores</translation></message>
<message><source>{sheet}, page {page} of {pages}</source><translation>{sheet}, página {page} de {pages}</translation></message>
<message><source>Model and data</source><translation>Modelo y datos</translation></message>
<message><source>The model and its data</source><translation>El modelo y sus datos</translation></message>
<message><source>Report written</source><translation>Informe generado</translation></message>
<message><source>Use##noun</source><translation>Uso</translation></message>
<message><source>The report has more rows than Excel can hold. Export one cycle at a time.</source><translation>El informe tiene más filas de las que caben en Excel. Exporte los ciclos de uno en uno.</translation></message>
<message><source>Item</source><translation>Concepto</translation></message>
<message><source>Detail</source><translation>Detalle</translation></message>
<message><source>{chance} chance of a viable pregnancy at 11 to 14 weeks</source><translation>{chance} de probabilidad de embarazo viable a las 11–14 semanas</translation></message>
<message><source>Assessing the scans</source><translation>Valorando las ecografías</translation></message>
<message><source>There is no scan "{id}". The IDs are such as {some}.</source><translation>No existe la ecografía "{id}". Los ID son como {some}.</translation></message>
<message><source>{count:,} scans have the ID "{id}". Say whose, as in "{full}".</source><translation>{count:,} ecografías tienen el ID "{id}". Indique de quién, como en "{full}".</translation></message>
<message><source>95% interval {low} to {high}.</source><translation>Intervalo del 95 %: de {low} a {high}.</translation></message>
<message><source>The line is the average of 30,416 IVF pregnancies, and the band holds the sizes within 5 days of it. Late ovulation puts a healthy pregnancy below the band. 0 mm is not seen.</source><translation>La línea es la media de 30.416 embarazos de FIV, y la banda abarca los tamaños a menos de 5 días de ella. Una ovulación tardía deja un embarazo sano bajo la banda. 0 mm es no visto.</translation></message>
<message><source>Independent</source><translation>Independiente</translation></message>
<message><source>Correlated</source><translation>Correlacionada</translation></message>
<message><source>Trees</source><translation>Árboles</translation></message>
<message><source>Read downwards from the baseline; only the end of a path is a chance. For the regression, independent credits what it weighs itself, and correlated shares the credit among variables that move together.</source><translation>Lea hacia abajo desde el valor basal; solo el final de una ruta es una probabilidad. En la regresión, la independiente atribuye el efecto a lo que ella misma pondera, y la correlacionada lo reparte entre las variables que varían juntas.</translation></message>
<message><source>Sac</source><translation>Saco</translation></message>
<message><source>expected##size</source><translation>esperado</translation></message>
<message><source>Length (mm)</source><translation>Longitud (mm)</translation></message>
<message><source>Other factors</source><translation>Otros factores</translation></message>
<message><source>Running total</source><translation>Total acumulado</translation></message>
<message><source>This scan</source><translation>Esta ecografía</translation></message>
<message><source>Earlier</source><translation>Anteriores</translation></message>
<message><source>All scans</source><translation>Todas las ecografías</translation></message>
<message><source>could have the day or the month first; write it as 2025-03-04 or 4 Mar 2025</source><translation>puede llevar primero el día o el mes; escríbala como 2025-03-04 o 4 mar 2025</translation></message>
<message><source>A date of birth gives no age without a scan date or a last period.</source><translation>Una fecha de nacimiento no da la edad sin la fecha de la ecografía o la última regla.</translation></message>
<message><source>is not beats a minute</source><translation>no son latidos por minuto</translation></message>
<message><source>is not clear; write weeks and days as 7+3, or days as 52</source><translation>no está claro; escriba semanas y días como 7+3, o días como 52</translation></message>
<message><source>is not one number</source><translation>no es un solo número</translation></message>
<message><source>Ultrasound</source><translation>Hallazgos ecográficos</translation></message>
<message><source>Symptoms and history</source><translation>Síntomas y antecedentes</translation></message>
<message><source>Other</source><translation>Otros</translation></message>
<message><source>Regression, independent</source><translation>Regresión, independiente</translation></message>
<message><source>Regression, correlated</source><translation>Regresión, correlacionada</translation></message>
<message><source>blank, inferred</source><translation>en blanco, inferido</translation></message>
<message><source>not learned, inferred</source><translation>no aprendido, inferido</translation></message>
<message><source>Sac, embryo and dates move together: read their bars as one.</source><translation>Saco, embrión y fechas varían juntos: lea sus barras como una sola.</translation></message>
<message><source>Its own average</source><translation>Su propia media</translation></message>
<message><source>against the baseline</source><translation>frente al valor basal</translation></message>
<message><source>{size} at {gestation}</source><translation>{size} a las {gestation}</translation></message>
<message><source>none##growth lost</source><translation>nada</translation></message>
<message><source>Warning sign: {finding}</source><translation>Signo de alarma: {finding}</translation></message>
<message><source>No yolk sac or embryo is recorded in the uterus, so an ectopic pregnancy is not excluded.</source><translation>No consta vesícula vitelina ni embrión en el útero, por lo que no se descarta un embarazo ectópico.</translation></message>
<message><source>The figure is for a pregnancy that is in the uterus.</source><translation>La cifra vale para un embarazo que esté en el útero.</translation></message>
<message><source>Do not wait for a routine repeat scan: follow your protocol for a pregnancy of unknown location.</source><translation>No espere a una ecografía de control: siga su protocolo de gestación de localización desconocida.</translation></message>
<message><source>day</source><translation>día</translation></message>
<message><source>days</source><translation>días</translation></message>
<message><source>To see how it grows, scan again no sooner than {when}.</source><translation>Para ver cómo crece, repita la ecografía no antes de: {when}.</translation></message>
<message><source>That count ignores age, history, symptoms and exact sizes, so the figure can differ.</source><translation>Ese recuento no considera la edad, los antecedentes, los síntomas ni las medidas exactas, por lo que la cifra puede diferir.</translation></message>
<message><source>{days} after this one</source><translation>{days} después de esta</translation></message>
<message><source>The earliest that a repeat scan can decide, if there is still no heartbeat, is {when}.</source><translation>Si sigue sin haber latido, lo antes que otra ecografía puede decidir es: {when}.</translation></message>
<message><source>{viable:,} of {scans:,} scans like this were viable ({findings}).</source><translation>{viable:,} de {scans:,} ecografías como esta fueron viables ({findings}).</translation></message>
<message><source>two weeks or more behind the dates</source><translation>dos semanas o más de retraso respecto a las fechas</translation></message>
<message><source>Suspicious for a miscarriage, but not diagnostic: {what}.</source><translation>Sospechoso de aborto, pero no diagnóstico: {what}.</translation></message>
<message><source>A warning sign: {what}.</source><translation>Signo de alarma: {what}.</translation></message>
<message><source>Training had no scan like this ({findings}).</source><translation>En el entrenamiento no hubo ninguna ecografía como esta ({findings}).</translation></message>
<message><source>{label}: the model did not learn "{word}", so it was taken as not recorded.</source><translation>{label}: el modelo no aprendió «{word}», así que se tomó como no registrado.</translation></message>
<message><source>Not recorded, which the interval allows for: {what}.</source><translation>No consta, y el intervalo lo tiene en cuenta: {what}.</translation></message>
<message><source>So few are no ground for reassurance.</source><translation>Tan pocas no bastan para tranquilizar.</translation></message>
<message><source>We cannot yet tell how likely this pregnancy is to continue. We will talk it through with you.</source><translation>Aún no podemos saber qué probabilidad tiene este embarazo de continuar. Lo hablaremos con usted.</translation></message>
<message><source>The heartbeat was slower than we would expect at this stage.</source><translation>El latido era más lento de lo que esperaríamos en esta etapa.</translation></message>
<message><source>The pregnancy has not grown as much as we would hope since your last scan.</source><translation>El embarazo no ha crecido tanto como esperábamos desde su última ecografía.</translation></message>
<message><source>The pregnancy has been found outside its usual place in the womb. This is called an ectopic pregnancy. It needs prompt care, and your doctor will explain what happens next.</source><translation>El embarazo se ha encontrado fuera de su lugar habitual en el útero. Se llama embarazo ectópico. Necesita atención sin demora, y su médico le explicará los siguientes pasos.</translation></message>
<message><source>The scan suggests more than one baby. Our estimates are only for one, so we give none.</source><translation>La ecografía sugiere más de un bebé. Nuestras estimaciones solo valen para uno, así que no damos ninguna.</translation></message>
<message><source>We could not yet see for certain where the pregnancy is. It may be too early to see, it may have ended, or it may be outside the womb. You need further tests, and it is important that you come back for them.</source><translation>Todavía no hemos podido ver con certeza dónde está el embarazo. Puede ser pronto para verlo, puede haberse interrumpido o puede estar fuera del útero. Necesita más pruebas, y es importante que vuelva para hacérselas.</translation></message>
<message><source>We are sorry. The scan suggests that the pregnancy has stopped growing. This page is not a diagnosis: your doctor or nurse will go through the findings with you, and may offer another scan to be sure. Miscarriage is common, and is very rarely caused by anything that you did.</source><translation>Lo sentimos. La ecografía sugiere que el embarazo ha dejado de crecer. Esta hoja no es un diagnóstico: su médico o enfermera repasará los hallazgos con usted, y quizá le ofrezca otra ecografía para asegurarse. El aborto espontáneo es frecuente, y muy rara vez se debe a algo que usted haya hecho.</translation></message>
<message><source>Our records say that this pregnancy has ended. We are here if you would like to talk.</source><translation>Según nuestros registros, este embarazo ha terminado. Estamos aquí si quiere hablar.</translation></message>
<message><source>Printed on {date}.</source><translation>Impreso el {date}.</translation></message>
<message><source>Scanned by {line}   Reviewed by {line}</source><translation>Realizada por {line}   Revisada por {line}</translation></message>
<message><source>Model of {date}.</source><translation>Modelo del {date}.</translation></message>
<message><source>What we saw</source><translation>Lo que hemos visto</translation></message>
<message><source>What it means</source><translation>Qué significa</translation></message>
<message><source>What happens next</source><translation>Qué pasa ahora</translation></message>
<message><source>Get help at once, day or night, if you have</source><translation>Pida ayuda de inmediato, de día o de noche, si tiene</translation></message>
<message><source>Your next appointment: {line}</source><translation>Su próxima cita: {line}</translation></message>
<message><source>Patient {name}</source><translation>Paciente {name}</translation></message>
<message><source>Early pregnancy scan</source><translation>Ecografía de gestación temprana</translation></message>
<message><source>severe pain in your tummy, pain on one side, or pain at the tip of your shoulder</source><translation>dolor fuerte en el vientre, dolor en un lado o dolor en la punta del hombro</translation></message>
<message><source>heavy bleeding, such as soaking a pad in an hour</source><translation>sangrado abundante, como empapar una compresa en una hora</translation></message>
<message><source>dizziness, fainting or a fever</source><translation>mareo, desmayo o fiebre</translation></message>
<message><source>Your early pregnancy scan</source><translation>Su ecografía del comienzo del embarazo</translation></message>
<message><source>Our telephone: {line}</source><translation>Nuestro teléfono: {line}</translation></message>
<message><source>week</source><translation>semana</translation></message>
<message><source>weeks</source><translation>semanas</translation></message>
<message><source>By your dates, you were {weeks} and {days} pregnant.</source><translation>Según sus fechas, estaba de {weeks} y {days}.</translation></message>
<message><source>The pregnancy sac measured {size} mm.</source><translation>El saco del embarazo medía {size} mm.</translation></message>
<message><source>The embryo measured {size} mm.</source><translation>El embrión medía {size} mm.</translation></message>
<message><source>We did not see an embryo.</source><translation>No hemos visto embrión.</translation></message>
<message><source>Something on this scan makes a miscarriage more likely than usual, but does not make it certain.</source><translation>Algo en esta ecografía hace que un aborto sea más probable de lo habitual, pero no seguro.</translation></message>
<message><source>Of 100 pregnancies like yours, about {viable} are still growing at 11 to 14 weeks, and about {lost} are not.</source><translation>De cada 100 embarazos como el suyo, unos {viable} siguen creciendo a las 11-14 semanas, y unos {lost} no.</translation></message>
<message><source>It comes from other women's scans, and cannot say what will happen to you.</source><translation>Procede de las ecografías de otras mujeres, y no puede decir qué le ocurrirá a usted.</translation></message>
<message><source>It is too early to be certain that the pregnancy is in the womb, so please read the advice below.</source><translation>Es pronto para tener la certeza de que el embarazo está en el útero, así que lea los consejos de más abajo.</translation></message>
<message><source>Another scan on or after {date} should tell us more.</source><translation>Otra ecografía a partir del {date} debería decirnos más.</translation></message>
<message><source>scan of {date}</source><translation>ecografía del {date}</translation></message>
<message><source>That is an estimate: the true number is probably between {low} and {high}.</source><translation>Es una estimación: el número real probablemente esté entre {low} y {high}.</translation></message>
<message><source>Another scan in {days} or more should tell us more.</source><translation>Otra ecografía dentro de {days} o más debería decirnos más.</translation></message>
<message><source>We saw a heartbeat.</source><translation>Hemos visto latido.</translation></message>
<message><source>We did not see a heartbeat.</source><translation>No hemos visto latido.</translation></message>
<message><source>Scan</source><translation>Ecografía</translation></message>
<message><source>Weeks by dates</source><translation>Semanas por fechas</translation></message>
<message><source>Sac (mm)</source><translation>Saco (mm)</translation></message>
<message><source>CRL (mm)</source><translation>LCC (mm)</translation></message>
<message><source>Heartbeat</source><translation>Latido</translation></message>
<message><source>Regression</source><translation>Regresión</translation></message>
<message><source>Boosted trees</source><translation>Árboles potenciados</translation></message>
<message><source>The last {count:,} of {total:,} scans. Export a pregnancy to see any other.</source><translation>Las últimas {count:,} de {total:,} ecografías. Exporte un embarazo para ver cualquier otra.</translation></message>
<message><source>The baseline and each factor's SHAP contribution add up to the chance</source><translation>El valor basal y la contribución SHAP de cada factor suman la probabilidad</translation></message>
<message><source>Assessment</source><translation>Valoración</translation></message>
<message><source>Patient {patient}, scan {scan}</source><translation>Paciente {patient}, ecografía {scan}</translation></message>
<message><source>Explaining each scan</source><translation>Explicando cada ecografía</translation></message>
<message><source>Scans</source><translation>Ecografías</translation></message>
<message><source>Chance of a viable pregnancy at 11 to 14 weeks, scan by scan</source><translation>Probabilidad de embarazo viable a las 11–14 semanas, por ecografía</translation></message>
<message><source>No model is in use yet</source><translation>Aún no hay ningún modelo en uso</translation></message>
<message><source>Why patient {patient}, scan {scan}, has this chance</source><translation>Paciente {patient}, ecografía {scan}: por qué esta probabilidad</translation></message>
<message><source>Decision paths</source><translation>Rutas de decisión</translation></message>
<message><source>Baseline</source><translation>Valor basal</translation></message>
<message><source>The chance given</source><translation>La probabilidad dada</translation></message>
<message><source>By dates</source><translation>Por fechas</translation></message>
<message><source>Yolk sac</source><translation>Vesícula</translation></message>
<message><source>Size for dates</source><translation>Tamaño por fechas</translation></message>
<message><source>as expected</source><translation>el esperado</translation></message>
<message><source>{days} behind</source><translation>{days} de retraso</translation></message>
<message><source>{days} ahead</source><translation>{days} de adelanto</translation></message>
<message><source>viable at 11 to 14 weeks, which the model may have learned from</source><translation>viable a las 11–14 semanas, y el modelo pudo aprender de este caso</translation></message>
<message><source>not known##outcome</source><translation>desconocido</translation></message>
<message><source>outcome: {outcome}</source><translation>resultado: {outcome}</translation></message>
<message><source>Age {age}</source><translation>Edad: {age}</translation></message>
<message><source>Ectopic pregnancy recorded: needs urgent review</source><translation>Embarazo ectópico registrado: requiere valoración urgente</translation></message>
<message><source>Twins or more: no figure</source><translation>Gestación múltiple: sin cifra</translation></message>
<message><source>Not shown to be in the uterus</source><translation>No se ha demostrado que esté en el útero</translation></message>
<message><source>The findings contradict each other</source><translation>Los hallazgos se contradicen</translation></message>
<message><source>Meets a criterion for miscarriage</source><translation>Cumple un criterio de aborto</translation></message>
<message><source>This pregnancy has ended</source><translation>Este embarazo ha terminado</translation></message>
<message><source>A finding that could decide is blank</source><translation>Falta un hallazgo que podría decidir</translation></message>
<message><source>Check the unit</source><translation>Compruebe la unidad</translation></message>
<message><source>No model can give a figure</source><translation>Ningún modelo puede dar una cifra</translation></message>
<message><source>Outside what the model was trained on</source><translation>Fuera de lo que aprendió el modelo</translation></message>
<message><source>A warning sign, so no figure</source><translation>Hay un signo de alarma: sin cifra</translation></message>
<message><source>Too few scans like this one</source><translation>Muy pocas ecografías como esta</translation></message>
<message><source>No reliable figure</source><translation>Sin cifra fiable</translation></message>
<message><source>The scan shows {finding}. The model gives no figure: the diagnosis is for a clinician to confirm.</source><translation>La ecografía muestra {finding}. El modelo no da una cifra: el diagnóstico debe confirmarlo un médico.</translation></message>
<message><source>An empty sac gets no figure until it is shown to be in the uterus. If it surely is, record the site.</source><translation>Un saco vacío no recibe cifra hasta demostrar que está en el útero. Si lo está con seguridad, registre la localización.</translation></message>
<message><source>The model's chance is higher than scans like this one bear out.</source><translation>La probabilidad del modelo es mayor de lo que respaldan las ecografías como esta.</translation></message>
<message><source>Unless it has been treated, tell a doctor now and follow your protocol. The model does not apply.</source><translation>Salvo que ya se haya tratado, avise ahora a un médico y siga su protocolo. El modelo no es aplicable.</translation></message>
<message><source>No sac, yolk sac or embryo is recorded. If a sac was seen, give its diameter.</source><translation>No consta saco, vesícula vitelina ni embrión. Si se vio un saco, indique su diámetro.</translation></message>
<message><source>An empty sac under 4 mm may be only fluid. If it is surely a sac in the uterus, record the site.</source><translation>Un saco vacío de menos de 4 mm puede ser solo líquido. Si es con certeza un saco intrauterino, indique la localización.</translation></message>
<message><source>Record the heartbeat: with none, the scan may meet a criterion for miscarriage, or come close to one.</source><translation>Indique el latido: sin él, la ecografía puede cumplir un criterio de aborto, o quedar cerca.</translation></message>
<message><source>With no heartbeat, the crown–rump length decides. Record it, as 0 if no embryo was seen.</source><translation>Sin latido, decide la longitud craneocaudal. Indíquela, como 0 si no se vio embrión.</translation></message>
<message><source>The embryo is under 1 mm, too small to measure. Check that it is in mm.</source><translation>El embrión mide menos de 1 mm, demasiado poco para medirlo. Compruebe que está en mm.</translation></message>
<message><source>The scan is after {days} days (10+0 weeks) by dates.</source><translation>La ecografía pasa de {days} días (10+0 semanas) por fechas.</translation></message>
<message><source>Whole weeks can be 6 days short, which would flatter the size. Give the days too, as 7+3, or the dates.</source><translation>Las semanas enteras pueden quedarse 6 días cortas, lo que favorecería el tamaño. Indique también los días, como 7+3, o las fechas.</translation></message>
<message><source>Nothing is recorded for {labels}.</source><translation>No consta nada de {labels}.</translation></message>
<message><source>{label} is {value}, and the scans that it learned from ran from {low} to {high}.</source><translation>{label} es {value}, y las ecografías de las que aprendió iban de {low} a {high}.</translation></message>
<message><source>A figure needs {least} women with such a scan in training.</source><translation>Una cifra requiere {least} mujeres con una ecografía así en el entrenamiento.</translation></message>
<message><source>It was trained by an earlier ReproDesk, and may be too hopeful of a scan like this. Train it again.</source><translation>Lo entrenó un ReproDesk anterior, y puede ser demasiado optimista con una ecografía como esta. Vuelva a entrenarlo.</translation></message>
<message><source>{label} is very small for the dates. Check that it is in mm.</source><translation>{label} tiene un valor muy bajo para las fechas. Compruebe que está en mm.</translation></message>
<message><source>a miscarriage</source><translation>un aborto</translation></message>
<message><source>The regression and the trees are far apart here.</source><translation>Aquí la regresión y los árboles difieren mucho.</translation></message>
<message><source>The chance could be almost anything. Record what is blank, if you can.</source><translation>La probabilidad podría ser casi cualquiera. Complete lo que falta, si puede.</translation></message>
<message><source>The model and the criteria here are for a single embryo.</source><translation>El modelo y los criterios son para un solo embrión.</translation></message>
<message><source>The pregnancy is recorded as of unknown location.</source><translation>Consta como gestación de localización desconocida.</translation></message>
<message><source>No sac was seen in the uterus.</source><translation>No se vio saco en el útero.</translation></message>
<message><source>The heart rate and the heartbeat disagree. Correct one.</source><translation>La frecuencia cardíaca y el latido no concuerdan. Corrija uno.</translation></message>
<message><source>A heartbeat is recorded with no embryo; check both.</source><translation>Consta latido sin embrión; compruebe ambos.</translation></message>
<message><source>A heartbeat is recorded with no sac. Check both, and the site.</source><translation>Consta latido sin saco. Compruebe ambos, y la localización.</translation></message>
<message><source>The number of sacs is 0, but one is measured.</source><translation>El número de sacos es 0, pero hay uno medido.</translation></message>
<message><source>The sac is too small for its embryo. Check that both are in mm.</source><translation>El saco es demasiado pequeño para su embrión. Compruebe que ambos están en mm.</translation></message>
<message><source>The yolk sac is larger than the sac. Check both.</source><translation>La vesícula vitelina es mayor que el saco. Compruebe ambos.</translation></message>
<message><source>Another scan, which may be of the same day, shows a heartbeat. Date both.</source><translation>Otra ecografía, quizá del mismo día, muestra latido. Feche ambas.</translation></message>
<message><source>With no embryo, the sac's diameter decides. Record it.</source><translation>Sin embrión, decide el diámetro del saco. Indíquelo.</translation></message>
<message><source>The scan has no gestation by dates.</source><translation>La ecografía no tiene edad gestacional por fechas.</translation></message>
<message><source>The scan shows {sign}, which this model cannot allow for.</source><translation>La ecografía muestra {sign}, que este modelo no puede tener en cuenta.</translation></message>
<message><source>The outcome is recorded: {outcome}.</source><translation>Consta el resultado: {outcome}.</translation></message>
<message><source>None is in use. The criteria for miscarriage were still checked.</source><translation>No hay ninguno en uso. Aun así se comprobaron los criterios de aborto.</translation></message>
<message><source>This one failed its check. {verdict}</source><translation>Este no superó su comprobación. {verdict}</translation></message>
<message><source>woman</source><translation>mujer</translation></message>
<message><source>women</source><translation>mujeres</translation></message>
<message><source>scan##short</source><translation>eco</translation></message>
<message><source>scans##short</source><translation>ecos</translation></message>
<message><source>No dating</source><translation>Sin datación</translation></message>
<message><source>Over {days} days</source><translation>Más de {days} días</translation></message>
<message><source>Loss already diagnosed</source><translation>Aborto ya diagnosticado</translation></message>
<message><source>Viable despite a criterion</source><translation>Viable pese a un criterio</translation></message>
<message><source>Viable</source><translation>Viable</translation></message>
<message><source>Miscarried</source><translation>Aborto</translation></message>
<message><source>Not learned from: {reason}</source><translation>Excluidas: {reason}</translation></message>
<message><source>Ectopic pregnancy</source><translation>Embarazo ectópico</translation></message>
<message><source>Not seen in the uterus</source><translation>No visto en el útero</translation></message>
<message><source>an embryo of 7 mm or more with no heartbeat</source><translation>un embrión de 7 mm o más sin latido</translation></message>
<message><source>a sac of 25 mm or more with no embryo</source><translation>un saco de 25 mm o más sin embrión</translation></message>
<message><source>no heartbeat 11 days or more after a scan that showed a yolk sac</source><translation>ausencia de latido 11 días o más después de una ecografía con vesícula vitelina</translation></message>
<message><source>no heartbeat 14 days or more after a scan that showed a sac</source><translation>ausencia de latido 14 días o más después de una ecografía con saco</translation></message>
<message><source>no heartbeat, where an earlier scan showed one</source><translation>ausencia de latido, cuando una ecografía anterior lo mostró</translation></message>
<message><source>nothing to overturn an earlier scan, with {finding}</source><translation>hallazgos que no desmienten una ecografía anterior, con {finding}</translation></message>
<message><source>an embryo under 7 mm with no heartbeat</source><translation>un embrión de menos de 7 mm sin latido</translation></message>
<message><source>a sac of 16 to 24 mm with no embryo</source><translation>un saco de 16 a 24 mm sin embrión</translation></message>
<message><source>no heartbeat 7 days or more after a scan that showed a sac</source><translation>ausencia de latido 7 días o más después de una ecografía con saco</translation></message>
<message><source>no heartbeat 7 days or more after a scan that showed a yolk sac</source><translation>ausencia de latido 7 días o más después de una ecografía con vesícula vitelina</translation></message>
<message><source>no embryo at 6 weeks or more by dates</source><translation>ausencia de embrión a las 6 semanas o más por fechas</translation></message>
<message><source>an empty amnion</source><translation>un amnios vacío</translation></message>
<message><source>a yolk sac over 7 mm</source><translation>una vesícula vitelina de más de 7 mm</translation></message>
<message><source>a sac less than 5 mm larger than the embryo</source><translation>un saco que supera al embrión en menos de 5 mm</translation></message>
<message><source>Is the outcome the wrong way round? As it is read, most embryos with a heartbeat were lost, or most diagnosed miscarriages were viable.</source><translation>¿Está el resultado al revés? Tal como se lee, la mayoría de los embriones con latido se perdieron, o la mayoría de los abortos diagnosticados fueron viables.</translation></message>
<message><source>Was the gestation worked out from the scan? It follows the embryo's length almost exactly, so a model could not tell a small embryo from an early one.</source><translation>¿Se calculó la edad gestacional a partir de la ecografía? Sigue casi exactamente la longitud del embrión, así que un modelo no distinguiría un embrión pequeño de uno temprano.</translation></message>
<message><source>To answer, import the whole spreadsheet again.</source><translation>Para responder, importe de nuevo toda la hoja de cálculo.</translation></message>
<message><source>it is the wrong way round</source><translation>está al revés</translation></message>
<message><source>it is right as it is read</source><translation>está bien tal como se lee</translation></message>
<message><source>it is from the scan, so leave it out</source><translation>es de la ecografía, así que se omite</translation></message>
<message><source>it is from the last period or the transfer</source><translation>es de la última regla o de la transferencia</translation></message>
<message><source>From none (0) through spotting, light and moderate to heavy (4), or on your own scale with 0 for none.</source><translation>De nada (0), pasando por manchado, leve y moderado, a abundante (4), o en su propia escala con 0 para nada.</translation></message>
<message><source>On your own scale, with 0 for none.</source><translation>En su propia escala, con 0 si no hay.</translation></message>
<message><source>Up to the day of the scan. On your own scale, with 0 for none.</source><translation>Hasta el día de la ecografía. En su propia escala, con 0 si no hay.</translation></message>
<message><source>certain##dates</source><translation>ciertas</translation></message>
<message><source>by last period</source><translation>por última regla</translation></message>
<message><source>unsure##dates</source><translation>dudosas</translation></message>
<message><source>Pregnancy ID</source><translation>ID de embarazo</translation></message>
<message><source>Scan ID</source><translation>ID de ecografía</translation></message>
<message><source>Viable at 11 to 14 weeks</source><translation>Viable a las 11–14 semanas</translation></message>
<message><source>By 14 weeks: the outcome, the other way round.</source><translation>Hasta la semana 14: el resultado, a la inversa.</translation></message>
<message><source>Scan date</source><translation>Fecha de ecografía</translation></message>
<message><source>Last period</source><translation>Última regla</translation></message>
<message><source>Dates certain</source><translation>Fechas ciertas</translation></message>
<message><source>As after IVF.</source><translation>Como tras una FIV.</translation></message>
<message><source>Gestation in whole weeks</source><translation>Gestación en semanas enteras</translation></message>
<message><source>Marked when it is read with no days.</source><translation>Se marca cuando se lee sin días.</translation></message>
<message><source>Pregnancy site</source><translation>Localización de la gestación</translation></message>
<message><source>Mean sac diameter</source><translation>Diámetro del saco</translation></message>
<message><source>Or three diameters, as 10x12x14.</source><translation>El medio, o tres diámetros, como 10x12x14.</translation></message>
<message><source>Sac diameter 1</source><translation>Saco D1</translation></message>
<message><source>Sac diameter 2</source><translation>Saco D2</translation></message>
<message><source>Sac diameter 3</source><translation>Saco D3</translation></message>
<message><source>Crown–rump length</source><translation>Longitud craneocaudal</translation></message>
<message><source>0 if no embryo was seen. Blank if it was not measured.</source><translation>0 si no se vio embrión. En blanco si no se midió.</translation></message>
<message><source>Heart rate</source><translation>Frecuencia cardíaca</translation></message>
<message><source>Yolk sac diameter</source><translation>Vesícula vitelina</translation></message>
<message><source>0 if no yolk sac was seen.</source><translation>Su diámetro; 0 si no se vio.</translation></message>
<message><source>Amnion sign</source><translation>Signo del amnios</translation></message>
<message><source>Chorionicity</source><translation>Corionicidad</translation></message>
<message><source>Worst bleeding score</source><translation>Peor sangrado</translation></message>
<message><source>Bleeding score on the day</source><translation>Sangrado ese día</translation></message>
<message><source>Bleeding so far</source><translation>Sangrado acumulado</translation></message>
<message><source>Worst pain score</source><translation>Peor dolor</translation></message>
<message><source>Pain score on the day</source><translation>Dolor ese día</translation></message>
<message><source>Pain so far</source><translation>Dolor acumulado</translation></message>
<message><source>Nausea score (PUQE)</source><translation>Náuseas (PUQE)</translation></message>
<message><source>3 is no nausea.</source><translation>3 es sin náuseas.</translation></message>
<message><source>Maternal age</source><translation>Edad materna</translation></message>
<message><source>Previous miscarriages</source><translation>Abortos previos</translation></message>
<message><source>Gravidity</source><translation>Gestaciones</translation></message>
<message><source>Previous caesarean</source><translation>Cesárea previa</translation></message>
<message><source>Ethnicity</source><translation>Etnia</translation></message>
<message><source>Smoking</source><translation>Tabaquismo</translation></message>
<message><source>Folic acid</source><translation>Ácido fólico</translation></message>
<message><source>Sure of last period</source><translation>FUR segura</translation></message>
<message><source>Certainty of last period</source><translation>Certeza de la FUR</translation></message>
<message><source>If you score it.</source><translation>Si la puntúa.</translation></message>
<message><source>{weeks} weeks</source><translation>{weeks} semanas</translation></message>
<message><source>The three give the mean.</source><translation>Los tres dan la media.</translation></message>
<message><source>If a woman has more than one.</source><translation>Si una mujer tiene más de uno.</translation></message>
<message><source>Different for each scan of a pregnancy.</source><translation>Distinto para cada ecografía de un embarazo.</translation></message>
<message><source>Its first day.</source><translation>Su primer día.</translation></message>
<message><source>After IVF.</source><translation>Tras FIV.</translation></message>
<message><source>Embryo day at transfer</source><translation>Día del embrión transferido</translation></message>
<message><source>Gestation by dates</source><translation>EG por fechas</translation></message>
<message><source>Days, or weeks and days as 7+3. Never worked out from the scan.</source><translation>Edad gestacional en días, o en semanas y días, como 7+3. Nunca calculada a partir de la ecografía.</translation></message>
<message><source>Days past the week</source><translation>Días además de las semanas</translation></message>
<message><source>If the weeks have a column of their own.</source><translation>Si las semanas tienen su propia columna.</translation></message>
<message><source>0 if there is no heartbeat.</source><translation>0 si no hay latido.</translation></message>
<message><source>Embryo seen</source><translation>Embrión visible</translation></message>
<message><source>No makes a blank crown–rump length 0.</source><translation>Con «no», una longitud craneocaudal en blanco pasa a ser 0.</translation></message>
<message><source>Yolk sac seen</source><translation>Vesícula vitelina visible</translation></message>
<message><source>No makes a blank diameter 0.</source><translation>Con «no», un diámetro en blanco pasa a ser 0.</translation></message>
<message><source>Twins and more are left out.</source><translation>Las gestaciones múltiples se excluyen.</translation></message>
<message><source>Number of embryos seen</source><translation>Número de embriones vistos</translation></message>
<message><source>Which embryo</source><translation>Qué embrión</translation></message>
<message><source>Where twins have a row each.</source><translation>Cuando cada gemelo tiene su fila.</translation></message>
<message><source>Gives her age at the first scan, and is not stored.</source><translation>Da su edad en la primera ecografía, y no se guarda.</translation></message>
<message><source>Parity</source><translation>Paridad</translation></message>
<message><source>no embryo seen</source><translation>no se ve embrión</translation></message>
<message><source>not seen##length</source><translation>no se ve</translation></message>
<message><source>Gestation by sac</source><translation>EG por saco</translation></message>
<message><source>The sac's diameter plus 30.</source><translation>El diámetro del saco más 30.</translation></message>
<message><source>Gestation by embryo</source><translation>EG por embrión</translation></message>
<message><source>Robinson's formula, which is up to 9 days low at 1 mm.</source><translation>Fórmula de Robinson, que con 1 mm se queda corta hasta en 9 días.</translation></message>
<message><source>Sac behind dates</source><translation>Retraso del saco</translation></message>
<message><source>Gestation by dates less gestation by sac.</source><translation>Edad gestacional por fechas menos edad gestacional por saco.</translation></message>
<message><source>Embryo behind dates</source><translation>Retraso del embrión</translation></message>
<message><source>Gestation by dates less gestation by embryo.</source><translation>Edad gestacional por fechas menos edad gestacional por embrión.</translation></message>
<message><source>Sac × heartbeat</source><translation>Saco × latido</translation></message>
<message><source>The sac's diameter if there is a heartbeat, and otherwise 0.</source><translation>El diámetro del saco si hay latido; si no, 0.</translation></message>
<message><source>Heart rate below normal</source><translation>Frecuencia cardíaca bajo lo normal</translation></message>
<message><source>Under 100 up to 4 mm, rising to 120 from 7 mm.</source><translation>Menos de 100 hasta 4 mm, subiendo a 120 desde 7 mm.</translation></message>
<message><source>Growth lost</source><translation>Crecimiento perdido</translation></message>
<message><source>Since the last scan. 0 with none, or with no heartbeat.</source><translation>Desde la ecografía anterior. 0 si no la hay, o sin latido.</translation></message>
<message><source>Heartbeat at a repeat scan</source><translation>Latido en una ecografía de control</translation></message>
<message><source>1 if an earlier scan shows how it has grown.</source><translation>1 si una ecografía anterior muestra cómo ha crecido.</translation></message>
<message><source>Dates</source><translation>Fechas</translation></message>
<message><source>1 if certain, −1 if she is unsure, and otherwise 0.</source><translation>1 si son ciertas, −1 si ella no está segura, y 0 en otro caso.</translation></message>
<message><source>Sac behind dates × certainty</source><translation>Retraso del saco × certeza</translation></message>
<message><source>The product of the two.</source><translation>El producto de ambos.</translation></message>
<message><source>patient "{patient}" {fault}. If these are two pregnancies, give each its own Pregnancy ID.</source><translation>la paciente "{patient}" {fault}. Si son dos embarazos, dé a cada uno su propio ID de embarazo.</translation></message>
<message><source>Dating patient "{patient}" from her transfer needs the embryo's day.</source><translation>Para datar a la paciente «{patient}» por su transferencia hace falta el día del embrión.</translation></message>
<message><source>A scan of patient "{patient}" is before her last period or transfer, or at a gestation under 3 weeks or over 44.</source><translation>Una ecografía de la paciente «{patient}» es anterior a su última regla o transferencia, o de una edad gestacional de menos de 3 semanas o de más de 44.</translation></message>
<message><source>has different outcomes on different rows</source><translation>tiene resultados distintos en distintas filas</translation></message>
<message><source>has last periods far apart</source><translation>tiene fechas de última regla muy distantes</translation></message>
<message><source>has more than one transfer date</source><translation>tiene más de una fecha de transferencia</translation></message>
<message><source>has scans too far apart for one pregnancy</source><translation>tiene ecografías demasiado distantes para un solo embarazo</translation></message>
<message><source>has dates and gestations at odds</source><translation>tiene fechas y edades gestacionales que no concuerdan</translation></message>
<message><source>a slow heart</source><translation>un latido lento</translation></message>
<message><source>a very slow heart</source><translation>un latido muy lento</translation></message>
<message><source>little or no growth since the last scan</source><translation>poco o ningún crecimiento desde la ecografía anterior</translation></message>
<message><source>an embryo that is smaller than at the last scan</source><translation>un embrión menor que en la ecografía anterior</translation></message>
<message><source>little or no growth and no heartbeat since the last scan</source><translation>poco o ningún crecimiento y ausencia de latido desde la ecografía anterior</translation></message>
<message><source>no heartbeat a week or more after an earlier scan</source><translation>ausencia de latido una semana o más después de otra ecografía</translation></message>
<message><source>a sac hardly larger than the embryo</source><translation>un saco apenas mayor que el embrión</translation></message>
<message><source>The saved model, with no training, on {tested}. It would give a figure for {share:.0%} of these scans; all are scored here. Intervals are 95%, and allow for a woman's repeated scans.</source><translation>El modelo guardado, sin entrenamiento, con {tested}. Daría una cifra en el {share:.0%} de estas ecografías; aquí se puntúan todas. Los intervalos son del 95 % y tienen en cuenta las ecografías repetidas de una mujer.</translation></message>
<message><source>a saved model on other data</source><translation>un modelo guardado con otros datos</translation></message>
<message><source>Describing the cohort</source><translation>Describiendo la cohorte</translation></message>
<message><source>Not in these files, and so imputed throughout: {labels}.</source><translation>No está en estos archivos, y se imputa siempre: {labels}.</translation></message>
<message><source>A check needs {least} women with each outcome, and one has only {fewer}.</source><translation>Para validar hacen falta {least} mujeres con cada resultado, y uno solo tiene {fewer}.</translation></message>
<message><source>These are the scans that the model learned from, so they cannot test it.</source><translation>Estas son las ecografías de las que aprendió el modelo, así que no sirven para probarlo.</translation></message>
<message><source>Checking</source><translation>Comprobando</translation></message>
<message><source>AUC {auc}, calibration slope {slope}; {trial}.</source><translation>AUC {auc}, pendiente de calibración {slope}; {trial}.</translation></message>
<message><source>It predicted viability weakly in {women}.</source><translation>Predijo débilmente la viabilidad en {women}.</translation></message>
<message><source>The whole of training was repeated without the women tested: {tested}, of whom {lost:,} miscarried. Intervals are 95%, and allow for a woman's repeated scans.</source><translation>Todo el entrenamiento se repitió sin las mujeres de la prueba: {tested}; {lost:,} mujeres tuvieron un aborto. Los intervalos son del 95% y tienen en cuenta las ecografías repetidas de cada mujer.</translation></message>
<message><source>If you would offer closer follow-up above some risk of miscarriage: the model helps where its line is above both following up all women and following up none (0).</source><translation>Si ofreciera un seguimiento más estrecho a partir de cierto riesgo de aborto: el modelo ayuda donde su línea supera tanto a seguir a todas como a no seguir a ninguna (0).</translation></message>
<message><source>{count:,} held-out simulated women</source><translation>{count:,} mujeres simuladas reservadas</translation></message>
<message><source>{count:,} held-out women</source><translation>{count:,} mujeres reservadas</translation></message>
<message><source>No evidence that it predicts viability, in {women}.</source><translation>Sin evidencia de que prediga la viabilidad, en {women}.</translation></message>
<message><source>Too good to be true in {women}: the outcome has probably leaked into the data.</source><translation>Demasiado bueno para ser cierto en {women}: es probable que el resultado se haya filtrado en los datos.</translation></message>
<message><source>It put {women} in a useful order, but its chances were wrong.</source><translation>Ordenó de forma útil a {women}, pero sus probabilidades fueron erróneas.</translation></message>
<message><source>It put {women} in a useful order, but its chances were not well calibrated.</source><translation>Ordenó de forma útil a {women}, pero sus probabilidades no estaban bien calibradas.</translation></message>
<message><source>The outcome only repeats the heartbeat. It must be that at 11 to 14 weeks, not at the scan.</source><translation>El resultado solo repite el latido. Debe ser el de las 11 a 14 semanas, no el del día de la ecografía.</translation></message>
<message><source>Check that the outcome is that at 11 to 14 weeks, and that all else was known at the scan.</source><translation>Compruebe que el resultado es el de las 11 a 14 semanas y que todo lo demás se conocía al hacer la ecografía.</translation></message>
<message><source>It predicted viability well in {women}.</source><translation>Predijo bien la viabilidad en {women}.</translation></message>
<message><source>It predicted viability fairly well in {women}.</source><translation>Predijo bastante bien la viabilidad en {women}.</translation></message>
<message><source>Performance</source><translation>Rendimiento</translation></message>
<message><source>Net benefit per 100 scans</source><translation>Beneficio neto por 100 ecos</translation></message>
<message><source>Decision curve</source><translation>Curva de decisión</translation></message>
<message><source>Its chances were too extreme.</source><translation>Sus probabilidades fueron demasiado extremas.</translation></message>
<message><source>They were too low by {points:.0f} points overall.</source><translation>En conjunto, las probabilidades quedaron {points:.0f} puntos por debajo.</translation></message>
<message><source>The plots are of the first repeat, and the tables of all.</source><translation>Los gráficos son de la primera repetición, y las tablas, de todas.</translation></message>
<message><source>Miscarriages</source><translation>Abortos</translation></message>
<message><source>viable</source><translation>viable</translation></message>
<message><source>Chances given, by what happened</source><translation>Probabilidades dadas, según el resultado</translation></message>
<message><source>Chance of a viable pregnancy</source><translation>Probabilidad de embarazo viable</translation></message>
<message><source>All##women</source><translation>Todas</translation></message>
<message><source>Risk of miscarriage at which you would act</source><translation>Riesgo de aborto a partir del cual actuaría</translation></message>
<message><source>Its chances were too cautious.</source><translation>Sus probabilidades fueron demasiado prudentes.</translation></message>
<message><source>They were too high by {points:.0f} points overall.</source><translation>En conjunto, las probabilidades quedaron {points:.0f} puntos por encima.</translation></message>
<message><source>Regression less trees</source><translation>Regresión menos árboles</translation></message>
<message><source>Each point takes the held-out scans within {days} days of it, and of each woman only the nearest. Bands are 95% intervals for this model. Windows with fewer than {least} of either outcome are left out.</source><translation>Cada punto toma las ecografías reservadas a {days} días o menos y, de cada mujer, solo la más cercana. Las bandas son intervalos del 95% de este modelo. Se omiten las ventanas con menos de {least} casos de algún resultado.</translation></message>
<message><source>Calibration in the large</source><translation>Calibración global</translation></message>
<message><source>Women</source><translation>Mujeres</translation></message>
<message><source>By gestation</source><translation>Por edad gestacional</translation></message>
<message><source>Slope</source><translation>Pendiente</translation></message>
<message><source>This model, window by window</source><translation>Este modelo, ventana a ventana</translation></message>
<message><source>Of {all}, {usable} can be learned from. A woman leaves only when all of her scans have.</source><translation>De {all}, sirven para aprender {usable}. Una mujer solo se excluye si se excluyen todas sus ecografías.</translation></message>
<message><source>Mean (SD), or number (share), of every scan. A length is 0 where it was not seen. The p values are from Wald's test with errors clustered by woman, and are not adjusted for the number of tests.</source><translation>Media (DE), o número (proporción), de todas las ecografías. Una longitud es 0 si no se vio. Los valores p son de la prueba de Wald con errores agrupados por mujer, y no se ajustan por el número de pruebas.</translation></message>
<message><source>Mean (SD), or number (share). Each woman counts once, as the tests require. * marks a test with an expected count under {least}, which is unreliable. The p values are not adjusted for the number of tests.</source><translation>Media (DE) o número (proporción). Cada mujer cuenta una vez, como exigen las pruebas. * marca una prueba con una frecuencia esperada menor de {least}, poco fiable. Los valores p no se ajustan por el número de pruebas.</translation></message>
<message><source>Cohort</source><translation>Cohorte</translation></message>
<message><source>Imported##scans</source><translation>Importadas</translation></message>
<message><source>Analysed</source><translation>Analizadas</translation></message>
<message><source>Flow of women and scans</source><translation>Flujo de mujeres y ecografías</translation></message>
<message><source>The scans</source><translation>Las ecografías</translation></message>
<message><source>The women, at their first scan</source><translation>Las mujeres, en su primera ecografía</translation></message>
<message><source>Training | test</source><translation>Entrenamiento | prueba</translation></message>
<message><source>Variable</source><translation>Variable</translation></message>
<message><source>Missing</source><translation>Faltan</translation></message>
<message><source>Wald</source><translation>Wald</translation></message>
<message><source>Test</source><translation>Prueba</translation></message>
<message><source>Welch's t</source><translation>t de Welch</translation></message>
<message><source>rarer words</source><translation>valores más raros</translation></message>
<message><source>Left out##scans</source><translation>Excluidas</translation></message>
<message><source>Chi-square</source><translation>Chi cuadrado</translation></message>
<message><source>ln((7 − crl) / 5), with no heartbeat and an embryo over 2 mm</source><translation>ln((7 − crl) / 5), sin latido y con un embrión de más de 2 mm</translation></message>
<message><source>ln((25 − msd) / 9), with no embryo and a sac over 16 mm</source><translation>ln((25 − msd) / 9), sin embrión y con un saco de más de 16 mm</translation></message>
<message><source>The model in use, as trained on all the scans.</source><translation>El modelo, entrenado con todas las ecografías.</translation></message>
<message><source>Multiply each term by its coefficient, and add them up to s. The regression's chance is 1 / (1 + exp(−s)). A term with = is 1 for that word, and otherwise 0. This holds for a scan with no gaps.</source><translation>Multiplique cada término por su coeficiente y súmelos para obtener s. La probabilidad de la regresión es 1 / (1 + exp(−s)). Un término con = vale 1 para esa palabra, y 0 en otro caso. Vale para una ecografía sin huecos.</translation></message>
<message><source>Intercept</source><translation>Constante</translation></message>
<message><source>Term</source><translation>Término</translation></message>
<message><source>Coefficient</source><translation>Coeficiente</translation></message>
<message><source>Standard error</source><translation>Error estándar</translation></message>
<message><source>With no heartbeat, take crl as 0 and msd as at most 16 in every term but the two descents.</source><translation>Sin latido, tome crl como 0 y msd como 16 a lo sumo en todos los términos salvo los dos descensos.</translation></message>
<message><source>Setting</source><translation>Ajuste</translation></message>
<message><source>Equation</source><translation>Ecuación</translation></message>
<message><source>The regression</source><translation>La regresión</translation></message>
<message><source>The trees, as tuned</source><translation>Los árboles, tal como se ajustaron</translation></message>
<message><source>The names are LightGBM's.</source><translation>Los nombres son los de LightGBM.</translation></message>
<message><source>Meaning</source><translation>Significado</translation></message>
<message><source>This model</source><translation>Este modelo</translation></message>
<message><source>{folds}-fold cross-validation by woman, repeated {repeats} times</source><translation>validación cruzada por mujer en {folds} particiones, repetida {repeats} veces</translation></message>
<message><source>70/30 split by woman</source><translation>división 70/30 por mujer</translation></message>
<message><source>{folds}-fold cross-validation by woman</source><translation>validación cruzada por mujer en {folds} particiones</translation></message>
<message><source>Checking on held-out women</source><translation>Validando en mujeres reservadas</translation></message>
<message><source>With some women held out, no model could be trained. {refusal}</source><translation>Al reservar algunas mujeres, no se pudo entrenar ningún modelo. {refusal}</translation></message>
<message><source>Mean size of the effect (points)</source><translation>Tamaño medio del efecto (puntos)</translation></message>
<message><source>Mean size of the effect (log-odds)</source><translation>Tamaño medio del efecto (log-odds)</translation></message>
<message><source>CRL</source><translation>LCC</translation></message>
<message><source>Gestation</source><translation>EG</translation></message>
<message><source>Sac lag</source><translation>Retraso saco</translation></message>
<message><source>Sac × heart</source><translation>Saco × latido</translation></message>
<message><source>Slow heart</source><translation>Latido lento</translation></message>
<message><source>Nausea</source><translation>Náuseas</translation></message>
<message><source>Worst bleeding</source><translation>Sangrado máx.</translation></message>
<message><source>How far each variable moves the chance, up or down, in {count:,} of the training scans. Independent SHAP credits what the regression itself weighs; correlated SHAP shares the credit among variables that move together. Models that predict equally well can lean on different things, and none shows a cause.</source><translation>Cuánto sube o baja cada variable la probabilidad, en {count:,} de las ecografías de entrenamiento. El SHAP independiente atribuye el efecto a lo que pondera la propia regresión; el correlacionado lo reparte entre las variables que varían juntas. Modelos que predicen igual de bien pueden apoyarse en cosas distintas, y ninguno demuestra una causa.</translation></message>
<message><source>Three of the test scans, as the model that did not learn from them reasons. Assess shows any other.</source><translation>Tres de las ecografías de prueba, según razona el modelo que no aprendió de ellas. Evaluar muestra cualquier otra.</translation></message>
<message><source>Pairs of variables whose joint effect in the boosted trees is not the sum of their own. Some are chance.</source><translation>Pares de variables cuyo efecto conjunto en los árboles potenciados no es la suma de los suyos. Algunos se deben al azar.</translation></message>
<message><source>A dot a scan. Below 0, the pair gives a lower chance than its two own effects would.</source><translation>Un punto por ecografía. Por debajo de 0, el par da menos probabilidad que sus dos efectos por separado.</translation></message>
<message><source>Looking for interactions</source><translation>Buscando interacciones</translation></message>
<message><source>The largest</source><translation>Los mayores</translation></message>
<message><source>Main effects and interactions</source><translation>Efectos principales e interacciones</translation></message>
<message><source>up to {value}</source><translation>hasta {value}</translation></message>
<message><source>over {value}</source><translation>más de {value}</translation></message>
<message><source>Explaining the model</source><translation>Explicando el modelo</translation></message>
<message><source>A low chance</source><translation>Probabilidad baja</translation></message>
<message><source>A reduced chance</source><translation>Probabilidad reducida</translation></message>
<message><source>A high chance</source><translation>Probabilidad alta</translation></message>
<message><source>Interactions</source><translation>Interacciones</translation></message>
<message><source>Interaction (log-odds)</source><translation>Interacción (log-odds)</translation></message>
<message><source>others</source><translation>otros</translation></message>
<message><source>no embryo</source><translation>sin embrión</translation></message>
<message><source>Effect</source><translation>Efecto</translation></message>
<message><source>{view}, by gestation</source><translation>{view}, por EG</translation></message>
<message><source>Main effect</source><translation>Efecto principal</translation></message>
<message><source>Interaction</source><translation>Interacción</translation></message>
<message><source>1 day</source><translation>1 día</translation></message>
<message><source>1 year</source><translation>1 año</translation></message>
<message><source>1 more</source><translation>1 más</translation></message>
<message><source>Above 1, the odds of a viable pregnancy are higher, with the other variables held the same.</source><translation>Por encima de 1, las odds de embarazo viable son mayores, a igualdad de las demás variables.</translation></message>
<message><source>The logistic regression, fitted to all the scans. Gaps were imputed 20 times and pooled by Rubin's rules; the intervals allow for a woman's repeated scans.</source><translation>La regresión logística, ajustada con todas las ecografías. Los datos ausentes se imputaron 20 veces y se combinaron con las reglas de Rubin; los intervalos tienen en cuenta las ecografías repetidas de cada mujer.</translation></message>
<message><source>{word}, against {usual}</source><translation>{word}, frente a {usual}</translation></message>
<message><source>Odds ratio</source><translation>Odds ratio</translation></message>
<message><source>Odds of a viable pregnancy</source><translation>Odds de embarazo viable</translation></message>
<message><source>{step} more</source><translation>{step} más</translation></message>
<message><source>For##a step of</source><translation>Por</translation></message>
<message><source>Odds ratios</source><translation>Odds ratios</translation></message>
<message><source>Left out, as the other variables already fix the value: {labels}.</source><translation>Se omite, porque las demás variables ya fijan su valor: {labels}.</translation></message>
<message><source>The sac's own ratio holds with no heartbeat; with one, multiply it by that of sac × heartbeat. The heartbeat's own ratio is for a sac of 0 mm, so it means nothing alone.</source><translation>La odds ratio del saco vale sin latido; con latido, multiplíquela por la de saco × latido. La del latido corresponde a un saco de 0 mm, así que por sí sola no significa nada.</translation></message>
<message><source>With no heartbeat, the embryo's length and the sac's beyond 16 mm act as under Equation.</source><translation>Sin latido, la longitud del embrión y la del saco por encima de 16 mm actúan como se indica en Ecuación.</translation></message>
<message><source>Some variable all but separates the outcomes, so a weak prior keeps the ratios finite.</source><translation>Alguna variable separa casi por completo los resultados, así que una distribución a priori débil mantiene finitas las odds ratios.</translation></message>
<message><source>Each tested scan's chance, from a model that did not learn from that woman. Viable is 1 or 0. These are for judging the model, and not for any patient: Assess would withhold some of them.</source><translation>La probabilidad de cada ecografía probada, de un modelo que no aprendió de esa mujer. Viable es 1 o 0. Sirven para juzgar el modelo, no para ninguna paciente: Evaluar no daría algunas de ellas.</translation></message>
<message><source>Repeat</source><translation>Repetición</translation></message>
<message><source>Reason for no figure</source><translation>Motivo de no dar cifra</translation></message>
<message><source>Held-out predictions</source><translation>Predicciones fuera de muestra</translation></message>
<message><source>The chance that a viable pregnancy was scored above a miscarriage: 0.5 is a coin toss, and 1 is perfect.</source><translation>La probabilidad de que un embarazo viable puntúe más que un aborto: 0,5 es como lanzar una moneda, y 1 es perfecto.</translation></message>
<message><source>The share viable less the mean chance. 0 is right; above 0, the chances are too low.</source><translation>La proporción de viables menos la probabilidad media. Lo correcto es 0; por encima de 0, las probabilidades se quedan cortas.</translation></message>
<message><source>{heading}, 95% from</source><translation>{heading}, 95%: de</translation></message>
<message><source>Below 0.05, the slope differs from 1 by more than chance.</source><translation>Por debajo de 0,05, la pendiente difiere de 1 más de lo esperable por azar.</translation></message>
<message><source>Discrimination</source><translation>Discriminación</translation></message>
<message><source>Difference in AUC</source><translation>Diferencia de AUC</translation></message>
<message><source>Brier</source><translation>Brier</translation></message>
<message><source>In the large</source><translation>Global</translation></message>
<message><source>Between models</source><translation>Entre modelos</translation></message>
<message><source>Checking the scans</source><translation>Comprobando las ecografías</translation></message>
<message><source>this is before the last period or the transfer, or gives a gestation under 3 weeks or over 44.</source><translation>es anterior a la última regla o a la transferencia, o da una edad gestacional de menos de 3 semanas o de más de 44.</translation></message>
<message><source>7.5 is seven and a half weeks</source><translation>7,5 son siete semanas y media</translation></message>
<message><source>7.5 is 7 weeks and 5 days</source><translation>7,5 son 7 semanas y 5 días</translation></message>
<message><source>they were day-{day} embryos</source><translation>eran embriones de día {day}</translation></message>
<message><source>as weeks, this is outside the possible range.</source><translation>en semanas, queda fuera del rango posible.</translation></message>
<message><source>days past the week were given, but the gestation is not in whole weeks.</source><translation>se indican días además de las semanas, pero la edad gestacional no está en semanas enteras.</translation></message>
<message><source>dating from a transfer needs the embryo's day, and none is given.</source><translation>para datar a partir de una transferencia hace falta el día del embrión, y no consta.</translation></message>
<message><source>this is not the gestation that the dates give. The dates were used.</source><translation>no es la edad gestacional que dan las fechas. Se usaron las fechas.</translation></message>
<message><source>No scan is dated, so gestation is not used, and scans over 70 days cannot be left out.</source><translation>Ninguna ecografía está datada, así que no se usa la edad gestacional ni se pueden excluir las de más de 70 días.</translation></message>
<message><source>this is under 3 weeks, too early for a scan. Write weeks and days as 7+3.</source><translation>son menos de 3 semanas, demasiado pronto para una ecografía. Escriba semanas y días como 7+3.</translation></message>
<message><source>the figure after the point could be tenths of a week, or days.</source><translation>la cifra decimal puede indicar décimas de semana o días.</translation></message>
<message><source>this is too early to be days, as the others are. Write weeks as 7+3.</source><translation>es demasiado poco para ser días, como los demás. Escriba las semanas como 7+3.</translation></message>
<message><source>this is under 3 weeks, too early for a scan, so the scan was taken as undated.</source><translation>son menos de 3 semanas, demasiado pronto para una ecografía, así que se tomó como no datada.</translation></message>
<message><source>whole weeks can be up to 6 days short. Write 7+3 if you can.</source><translation>las semanas enteras pueden quedarse cortas hasta en 6 días. Escriba 7+3 si puede.</translation></message>
<message><source>as weeks and days, the figure after the point must be 0 to 6.</source><translation>como semanas y días, la cifra decimal debe ser de 0 a 6.</translation></message>
<message><source>the others are weeks, and this may be days. Write it as 7+3.</source><translation>los demás son semanas, y esto pueden ser días. Escríbalo como 7+3.</translation></message>
<message><source>too early to be days, so read as weeks.</source><translation>es demasiado poco para ser días, así que se leyó como semanas.</translation></message>
<message><source>the rate and the heartbeat disagree, so this scan gets no figure.</source><translation>la frecuencia y el latido no concuerdan, así que esta ecografía no recibe cifra.</translation></message>
<message><source>this is too low to be beats a minute.</source><translation>es demasiado bajo para ser latidos por minuto.</translation></message>
<message><source>a mean needs all three diameters, so the sac was left blank.</source><translation>una media necesita los tres diámetros, así que el saco se dejó en blanco.</translation></message>
<message><source>this gives no possible age. If it is not her date of birth, ignore it.</source><translation>no da una edad posible. Si no es su fecha de nacimiento, ignórela.</translation></message>
<message><source>this is not the age that her date of birth gives. Correct one, or ignore one.</source><translation>no es la edad que da su fecha de nacimiento. Corrija o ignore una de las dos.</translation></message>
<message><source>this is a range or a limit, and the criteria for miscarriage need one number.</source><translation>esto es un intervalo o un límite, y los criterios de aborto necesitan un solo número.</translation></message>
<message><source>they were known at the first scan</source><translation>se conocían en la primera ecografía</translation></message>
<message><source>No column was recognised as the Patient ID. Without it, a woman's scans could be used both to train a model and to test it.</source><translation>No se reconoció ninguna columna como ID de paciente. Sin ella, las ecografías de una mujer podrían usarse a la vez para entrenar un modelo y para probarlo.</translation></message>
<message><source>No column was recognised as the Patient ID, so each row is taken as another woman.</source><translation>No se reconoció ninguna columna como ID de paciente, así que cada fila se toma como una mujer distinta.</translation></message>
<message><source>the IDs {ids} differ only in capitals or leading zeros. If they are one woman, write them alike.</source><translation>los ID {ids} solo difieren en mayúsculas o ceros iniciales. Si son la misma mujer, escríbalos igual.</translation></message>
<message><source>no scan has this ID, so the row was not used.</source><translation>ninguna ecografía tiene este ID, así que la fila no se usó.</translation></message>
<message><source>this ID is not in {sheet}.</source><translation>este ID no está en {sheet}.</translation></message>
<message><source>no scan has this ID</source><translation>ninguna ecografía tiene este ID</translation></message>
<message><source>symptoms are given once for a pregnancy, and would count for each of its scans. If they may include later days, give them scan by scan or ignore them.</source><translation>los síntomas figuran una sola vez por embarazo y contarían en todas sus ecografías. Si pueden incluir días posteriores, indíquelos ecografía por ecografía o ignórelos.</translation></message>
<message><source>the same scan again; it was counted once.</source><translation>ecografía repetida; se contó una vez.</translation></message>
<message><source>the same scan again</source><translation>ecografía repetida</translation></message>
<message><source>the Patient ID is blank.</source><translation>el ID de paciente está en blanco.</translation></message>
<message><source>this woman's other rows have a Pregnancy ID.</source><translation>las demás filas de esta mujer tienen ID de embarazo.</translation></message>
<message><source>one pregnancy has two rows here, and they differ.</source><translation>un embarazo tiene aquí dos filas, y difieren.</translation></message>
<message><source>the scan "{id}" has two rows that differ in {label}. Give each scan one row and its own Scan ID.</source><translation>la ecografía "{id}" tiene dos filas que difieren en {label}. Dé a cada ecografía una fila y su propio ID.</translation></message>
<message><source>If they are twins, add a column "Fetus" that says A or B.</source><translation>Si son gemelos, añada una columna "Feto" que diga A o B.</translation></message>
<message><source>There is no Patient ID, so each pregnancy is taken as another woman's.</source><translation>No hay ID de paciente, así que cada embarazo se toma como de una mujer distinta.</translation></message>
<message><source>There are no scans in these files.</source><translation>No hay ecografías en estos archivos.</translation></message>
<message><source>the Scan ID is blank.</source><translation>el ID de ecografía está en blanco.</translation></message>
<message><source>each row is another woman</source><translation>cada fila es una mujer distinta</translation></message>
<message><source>they are different women</source><translation>son mujeres distintas</translation></message>
<message><source>With no Scan ID or full dates, each pregnancy's scans were numbered.</source><translation>A falta de ID de ecografía o de todas las fechas, se numeraron las ecografías de cada embarazo.</translation></message>
<message><source>they are cm</source><translation>son cm</translation></message>
<message><source>they are mm</source><translation>son mm</translation></message>
<message><source>no embryo was seen</source><translation>no se vio embrión</translation></message>
<message><source>it was not measured</source><translation>no se midió</translation></message>
<message><source>{label} was in cm elsewhere, but here it could be in mm.</source><translation>{label} estaba en cm en otros datos, pero aquí podría estar en mm.</translation></message>
<message><source>{label} is about a tenth of what would be expected in mm.</source><translation>{label} ronda la décima parte de lo esperable en mm.</translation></message>
<message><source>{length} and {seen} disagree.</source><translation>{length} y {seen} no concuerdan.</translation></message>
<message><source>the crown–rump length is blank or N/A, and no heartbeat is recorded. What does blank mean?</source><translation>la longitud craneocaudal está en blanco o es N/A, y no consta latido. ¿Qué significa en blanco?</translation></message>
<message><source>a heartbeat with no embryo. If it was not measured, leave it blank.</source><translation>latido sin embrión. Si no se midió, déjelo en blanco.</translation></message>
<message><source>{label} is written with no unit.</source><translation>{label} figura sin unidad.</translation></message>
<message><source>in cm, this is outside the possible range.</source><translation>en cm, queda fuera del rango posible.</translation></message>
<message><source>The outcome is blank for {pregnancies}.</source><translation>El resultado está en blanco en {pregnancies}.</translation></message>
<message><source>It was taken as not known yet.</source><translation>Se tomó como aún desconocido.</translation></message>
<message><source>yes or 1 is viable</source><translation>sí o 1 es viable</translation></message>
<message><source>yes or 1 is a miscarriage</source><translation>sí o 1 es aborto</translation></message>
<message><source>a viable pregnancy</source><translation>un embarazo viable</translation></message>
<message><source>Turned round, the outcomes say that most embryos with a heartbeat were lost.</source><translation>Invertidos, los resultados dicen que la mayoría de los embriones con latido se perdieron.</translation></message>
<message><source>"{header}" does not say which outcome yes or 1 stands for.</source><translation>"{header}" no dice a qué resultado corresponde sí o 1.</translation></message>
<message><source>this disagrees with the column of miscarriages.</source><translation>no concuerda con la columna de abortos.</translation></message>
<message><source>Most of these scans ended in a miscarriage. Check that the outcome is the right way round.</source><translation>La mayoría de estas ecografías son de embarazos que acabaron en aborto. Compruebe que el resultado no está al revés.</translation></message>
<message><source>A criterion for miscarriage is met, yet the outcome is viable, in scan {scans}. Check them.</source><translation>Ecografías que cumplen un criterio de aborto pero tienen resultado viable: {scans}. Compruébelas.</translation></message>
<message><source>"{name}" all but gives the outcome away. Ignore it if it is known only after the scan.</source><translation>"{name}" prácticamente revela el resultado. Ignore la columna si solo se conoce después de la ecografía.</translation></message>
<message><source>There are no rows under columns that were recognised, such as Patient ID, CRL or Viable. The headers found: {headers}.</source><translation>No hay filas bajo columnas reconocidas, como ID de paciente, LCC o Viable. Encabezados encontrados: {headers}.</translation></message>
<message><source>(and {more})</source><translation>(y {more})</translation></message>
<message><source>none##headers</source><translation>ninguno</translation></message>
<message><source>"{name}" is worked out from other columns. Ignore this one.</source><translation>"{name}" se calcula a partir de otras columnas. Ignore esta.</translation></message>
<message><source>it has no Patient ID column</source><translation>no tiene columna de ID de paciente</translation></message>
<message><source>more row</source><translation>fila más</translation></message>
<message><source>more rows</source><translation>filas más</translation></message>
<message><source>has no Patient ID column to link it by. Choose that column</source><translation>no tiene una columna de ID de paciente con la que enlazarla. Elija esa columna</translation></message>
<message><source>This model has not been tested on women that it did not learn from.</source><translation>Este modelo no se ha probado en mujeres de las que no aprendió.</translation></message>
<message><source>the regression</source><translation>la regresión</translation></message>
<message><source>the boosted trees</source><translation>los árboles potenciados</translation></message>
<message><source>the average of regression and trees</source><translation>la media de regresión y árboles</translation></message>
<message><source>95% interval</source><translation>Intervalo del 95%</translation></message>
<message><source>Scans like this</source><translation>Ecografías como esta</translation></message>
<message><source>That the pregnancy is viable at 11 to 14 weeks, given this one scan, the symptoms and the history. A model never diagnoses.</source><translation>De que el embarazo sea viable a las 11–14 semanas, dados esta ecografía, los síntomas y los antecedentes. Un modelo nunca diagnostica.</translation></message>
<message><source>Training scans with the same findings taken together: the heartbeat, the size, the lag behind the dates and any warning sign.</source><translation>Ecografías de entrenamiento con los mismos hallazgos en conjunto: el latido, el tamaño, el retraso respecto a las fechas y cualquier signo de alarma.</translation></message>
<message><source>They say how the model reached its answer, not what caused the outcome.</source><translation>Dicen cómo llegó el modelo a su respuesta, no qué causó el resultado.</translation></message>
<message><source>It has not been shown to predict viability better than guessing.</source><translation>No se ha demostrado que prediga la viabilidad mejor que el azar.</translation></message>
<message><source>Do not rely on it: it seems to use something that is known only after the scan.</source><translation>No se fíe de él: parece usar algo que solo se sabe después de la ecografía.</translation></message>
<message><source>Do not rely on it: its chances were wrong for women that it had not seen.</source><translation>No se fíe de él: sus probabilidades fueron erróneas en mujeres que no había visto.</translation></message>
<message><source>So far it predicts well for women that it has not seen.</source><translation>Por ahora predice bien en mujeres que no ha visto.</translation></message>
<message><source>So far it predicts fairly well for women that it has not seen.</source><translation>Por ahora predice bastante bien en mujeres que no ha visto.</translation></message>
<message><source>So far it predicts only a little better than guessing.</source><translation>Por ahora predice solo un poco mejor que el azar.</translation></message>
<message><source>So far it tells higher risk from lower, but take its chances as rough.</source><translation>Por ahora distingue el riesgo alto del bajo, pero tome sus probabilidades como aproximadas.</translation></message>
<message><source>Read, but used only by the complete set: {labels}.</source><translation>Datos leídos que solo usa el conjunto completo: {labels}.</translation></message>
<message><source>So far it predicts better than guessing.</source><translation>Por ahora predice mejor que el azar.</translation></message>
<message><source>{share:.1%}: the share of those scans whose pregnancy was viable</source><translation>{share:.1%}: la proporción de esas ecografías cuyo embarazo fue viable</translation></message>
<message><source>Taken as the highest score on the day of any scan so far: {labels}.</source><translation>Se toma la puntuación del día más alta de las ecografías hechas hasta entonces: {labels}.</translation></message>
<message><source>{scans:,} simulated scans of {women:,} women</source><translation>{scans:,} ecografías simuladas de {women:,} mujeres</translation></message>
<message><source>{scans:,} scans of {women:,} women</source><translation>{scans:,} ecografías de {women:,} mujeres</translation></message>
<message><source>Check##noun</source><translation>Validación</translation></message>
<message><source>The chance comes from</source><translation>La probabilidad procede de</translation></message>
<message><source>Women with a miscarriage</source><translation>Mujeres con aborto</translation></message>
<message><source>Baseline chance</source><translation>Probabilidad basal</translation></message>
<message><source>Variables</source><translation>Variables</translation></message>
<message><source>It was trained without the sac, the embryo or the heartbeat, so it does not look at them.</source><translation>Se entrenó sin el saco, el embrión ni el latido, así que no los tiene en cuenta.</translation></message>
<message><source>It was trained by an earlier ReproDesk, so only plain scans get a figure. Train it again.</source><translation>Lo entrenó un ReproDesk anterior, así que solo las ecografías sencillas reciben cifra. Vuelva a entrenarlo.</translation></message>
<message><source>Too sparse or too uniform to learn from, and so not used: {labels}.</source><translation>No se usan, por tener pocos datos o apenas variar: {labels}.</translation></message>
<message><source>miscarriage</source><translation>aborto</translation></message>
<message><source>miscarriages</source><translation>abortos</translation></message>
<message><source>{losses} are few for {count} variables, so its intervals are wide.</source><translation>{losses} son pocos para {count} variables, así que sus intervalos son amplios.</translation></message>
<message><source>Read, but not used</source><translation>Leído, pero no usado</translation></message>
<message><source>It was trained without dating, so it cannot tell a small pregnancy from an early one.</source><translation>Se entrenó sin datación, así que no distingue un embarazo pequeño de uno incipiente.</translation></message>
<message><source>Average</source><translation>Media</translation></message>
<message><source>a heartbeat in an embryo under 5 mm</source><translation>latido en un embrión de menos de 5 mm</translation></message>
<message><source>a heartbeat in an embryo of 5 to 9 mm</source><translation>latido en un embrión de 5 a 9 mm</translation></message>
<message><source>a heartbeat in an embryo of 10 mm or more</source><translation>latido en un embrión de 10 mm o más</translation></message>
<message><source>no heartbeat in an embryo under 3.5 mm</source><translation>sin latido en un embrión de menos de 3,5 mm</translation></message>
<message><source>no heartbeat in an embryo of 3.5 to 4.9 mm</source><translation>sin latido en un embrión de 3,5 a 4,9 mm</translation></message>
<message><source>no heartbeat in an embryo of 5 mm or more</source><translation>sin latido en un embrión de 5 mm o más</translation></message>
<message><source>no embryo in a sac under 10 mm</source><translation>sin embrión en un saco de menos de 10 mm</translation></message>
<message><source>no embryo in a sac of 10 to 15 mm</source><translation>sin embrión en un saco de 10 a 15 mm</translation></message>
<message><source>no embryo in a sac of 16 to 19 mm</source><translation>sin embrión en un saco de 16 a 19 mm</translation></message>
<message><source>no embryo in a sac of 20 mm or more</source><translation>sin embrión en un saco de 20 mm o más</translation></message>
<message><source>findings not recorded in full</source><translation>hallazgos incompletos</translation></message>
<message><source>over 10 days ahead of the dates</source><translation>más de 10 días de adelanto sobre las fechas</translation></message>
<message><source>under 7 days behind the dates</source><translation>menos de 7 días de retraso sobre las fechas</translation></message>
<message><source>under 10 days behind the dates</source><translation>menos de 10 días de retraso sobre las fechas</translation></message>
<message><source>7 to 13 days behind the dates</source><translation>de 7 a 13 días de retraso sobre las fechas</translation></message>
<message><source>10 to 13 days behind the dates</source><translation>de 10 a 13 días de retraso sobre las fechas</translation></message>
<message><source>14 days or more behind the dates</source><translation>14 días o más de retraso sobre las fechas</translation></message>
<message><source>dates that are certain</source><translation>fechas que son ciertas</translation></message>
<message><source>Regression, trees or their average</source><translation>Regresión, árboles o su media</translation></message>
<message><source>Boosted trees on imputed data</source><translation>Árboles potenciados con datos imputados</translation></message>
<message><source>{method}, complete set</source><translation>{method}, conjunto completo</translation></message>
<message><source>{name} is not a model of scans.</source><translation>{name} no es un modelo de ecografías.</translation></message>
<message><source>Training needs at least {least} women with a viable pregnancy and {least} with a miscarriage. There are {viable:,} and {lost:,}.</source><translation>Para entrenar hacen falta al menos {least} mujeres con embarazo viable y {least} con aborto. Hay {viable:,} y {lost:,}.</translation></message>
<message><source>Preparing the scans</source><translation>Preparando las ecografías</translation></message>
<message><source>There is nothing to learn from: no variable is recorded for {least} women and varies. Check which columns were read, or add your own as a "feature".</source><translation>No hay de qué aprender: ninguna variable consta en {least} mujeres y varía. Compruebe qué columnas se leyeron, o añada las suyas como "variable".</translation></message>
<message><source>The complete set, under Advanced or --method, looks at more columns.</source><translation>El conjunto completo, en las opciones avanzadas o con --method, usa más columnas.</translation></message>
<message><source>Fitting the model</source><translation>Ajustando el modelo</translation></message>
<message><source>Comparing the regression with the trees: fold {fold} of {folds}</source><translation>Comparando la regresión con los árboles: partición {fold} de {folds}</translation></message>
<message><source>Scans left out, {reasons}.</source><translation>Ecografías excluidas, {reasons}.</translation></message>
<message><source>Tuning the trees</source><translation>Afinando los árboles</translation></message>
<message><source>Comparing the regression with the trees</source><translation>Comparando la regresión con los árboles</translation></message>
<message><source>Regression, parsimonious</source><translation>Regresión, reducido</translation></message>
<message><source>Trees with gaps, parsimonious</source><translation>Árboles sin imputar, reducido</translation></message>
<message><source>Trees, imputed, parsimonious</source><translation>Árboles con imputación, reducido</translation></message>
<message><source>Default choice, parsimonious</source><translation>Opción por defecto, reducido</translation></message>
<message><source>Regression, complete</source><translation>Regresión, completo</translation></message>
<message><source>Trees with gaps, complete</source><translation>Árboles sin imputar, completo</translation></message>
<message><source>Trees, imputed, complete</source><translation>Árboles con imputación, completo</translation></message>
<message><source>Default choice, complete</source><translation>Opción por defecto, completo</translation></message>
<message><source>Regression less trees, parsimonious</source><translation>Regresión menos árboles, reducido</translation></message>
<message><source>Regression less trees, complete</source><translation>Regresión menos árboles, completo</translation></message>
<message><source>Trees: with gaps less imputed</source><translation>Árboles: sin imputar menos con imputación</translation></message>
<message><source>Regression: parsimonious less complete</source><translation>Regresión: reducido menos completo</translation></message>
<message><source>Trees: parsimonious less complete</source><translation>Árboles: reducido menos completo</translation></message>
<message><source>Table 1, on a 70/30 split as in the paper</source><translation>Tabla 1, con división 70/30 como en el artículo</translation></message>
<message><source>Table 1, by repeated cross-validation, for small cohorts</source><translation>Tabla 1, con validación cruzada repetida, para cohortes pequeñas</translation></message>
<message><source>Table 1</source><translation>Tabla 1</translation></message>
<message><source>The paper's six models and the default, on your data: {trial}, with 95% intervals.</source><translation>Los seis modelos del artículo y la opción por defecto, con sus datos: {trial}, con intervalos del 95%.</translation></message>
<message><source>So far, {done} of {total} repeats.</source><translation>Hasta ahora, {done} de {total} repeticiones.</translation></message>
<message><source>In a scan of patient "{patient}", a length disagrees with what was seen. Clear one first.</source><translation>En una ecografía de la paciente "{patient}", una medida no concuerda con lo que se vio. Borre antes uno de los dos valores.</translation></message>
<message><source>The gestation of patient "{patient}" is worked out from her dates. Correct those instead.</source><translation>La edad gestacional de la paciente "{patient}" se calcula a partir de sus fechas. Corrija las fechas.</translation></message>
<message><source>As it would be, {fault}</source><translation>Tal como quedaría, {fault}</translation></message>
<message><source>She is {weeks} weeks today. Viable means viable at 11 to 14 weeks.</source><translation>Hoy está de {weeks} semanas. Viable significa viable a las 11-14 semanas.</translation></message>
<message><source>Patient "{patient}" has a pregnancy with no outcome yet. Find her and press Add today's scan or, if this is another pregnancy, enter that one's outcome first.</source><translation>La paciente "{patient}" tiene un embarazo aún sin resultado. Búsquela y añada la ecografía de hoy o, si este es otro embarazo, anote antes el resultado de aquel.</translation></message>
<message><source>Gestation by dates: her other scans give {weeks} on that day. Clear it, or give her last period.</source><translation>Edad gestacional por fechas: sus otras ecografías dan {weeks} ese día. Bórrela, o indique su última regla.</translation></message>
<message><source>Gestation by dates: the dates give {weeks}. Clear it, or correct them.</source><translation>Edad gestacional por fechas: las fechas dan {weeks}. Bórrela, o corríjalas.</translation></message>
<message><source>Give her a Patient ID: a code, never a name.</source><translation>Asígnele un ID de paciente: un código, nunca un nombre.</translation></message>
<message><source>Only a scan that was typed in, and that no file has, can be removed.</source><translation>Solo se puede quitar una ecografía escrita a mano y que no esté en ningún archivo.</translation></message>
<message><source>There is a patient "{known}" already. If it is she, write her ID so.</source><translation>Ya hay una paciente "{known}". Si es ella, escriba así su ID.</translation></message>
<message><source>The scan date does not fit this pregnancy's other scans. For another, use New patient.</source><translation>La fecha no encaja con las demás ecografías de este embarazo. Si es otro, use Nueva paciente.</translation></message>
<message><source>Scan date: this is in the future.</source><translation>Fecha de ecografía: es futura.</translation></message>
<message><source>She has a scan on {date} already. Correct that one instead.</source><translation>Ya tiene una ecografía del {date}. Corrija esa.</translation></message>
<message><source>{label}: this is before the pregnancy's last scan, at {when}.</source><translation>{label}: es anterior a la última ecografía del embarazo ({when}).</translation></message>
<message><source>Recorded as an ectopic pregnancy</source><translation>Consta como embarazo ectópico</translation></message>
<message><source>Past 11 weeks</source><translation>Pasa de 11 semanas</translation></message>
<message><source>No scan date, so it may be due</source><translation>Sin fecha de ecografía, así que puede tocar ya</translation></message>
<message><source>It is not clear which of the new scans are the ones that were typed on. If these are other pregnancies or other women, give them IDs of their own, or import them into a new workspace.</source><translation>No está claro cuáles de las ecografías nuevas son aquellas en las que se escribió. Si son otros embarazos u otras mujeres, deles ID propios o impórtelas en un espacio de trabajo nuevo.</translation></message>
<message><source>{patient}, pregnancy {pregnancy}</source><translation>{patient}, embarazo {pregnancy}</translation></message>
<message><source>{pregnancy}, scan {scan}</source><translation>{pregnancy}, ecografía {scan}</translation></message>
<message><source>The workspace has no scan of these pregnancies, so leave their rows out: patient {patients}.</source><translation>El espacio de trabajo no tiene ecografías de estos embarazos, así que excluya sus filas: paciente {patients}.</translation></message>
<message><source>With the scans already in the workspace, {fault} To correct one, import all of its scans.</source><translation>Con las ecografías que ya están en el espacio de trabajo, {fault} Para corregir uno, importe todas sus ecografías.</translation></message>
<message><source>Patient ID and a Scan ID (or scan date)</source><translation>ID de paciente e ID de ecografía (o fecha de la ecografía)</translation></message>
<message><source>Scan "{scan}" of patient "{patient}" is too unlike the one with that ID in the workspace to be a correction of it. If it is of a later pregnancy, give each pregnancy its own Pregnancy ID, and replace the data. If it is a correction, make it on the Data page first.</source><translation>La ecografía "{scan}" de la paciente "{patient}" difiere demasiado de la que tiene ese ID en el espacio de trabajo para ser una corrección. Si es de un embarazo posterior, dé a cada embarazo su propio ID de embarazo y sustituya los datos. Si es una corrección, hágala antes en la página Datos.</translation></message>
<message><source>The gestation of patient "{patient}" is not the one that her dates in the workspace give. Correct the gestation, or give her dates too.</source><translation>La edad gestacional de la paciente «{patient}» no es la que dan sus fechas en el espacio de trabajo. Corríjala, o incluya también sus fechas.</translation></message>
<message><source>Only one of the file and the workspace has Pregnancy IDs, so their scans cannot be matched.</source><translation>Hay ID de embarazo en el archivo o en el espacio de trabajo, pero no en ambos, así que sus ecografías no se pueden emparejar.</translation></message>
<message><source>The scan of patient "{patient}" on {date} is in the workspace under another Scan ID.</source><translation>La ecografía de la paciente "{patient}" del {date} está en el espacio de trabajo con otro ID de ecografía.</translation></message>
<message><source>No scan is of a patient "{patient}". IDs must match exactly, zeros included.</source><translation>No hay ecografías de la paciente "{patient}". Los ID deben coincidir exactamente, ceros incluidos.</translation></message>
<message><source>Give each scan one row. Use codes for patients, never names. Point at a header to see what its column accepts.</source><translation>Use una fila por ecografía. Identifique a las pacientes con códigos, nunca con nombres. Señale un encabezado para ver qué admite su columna.</translation></message>
<message><source>Date a pregnancy by its last period or, after IVF, by the transfer date and the embryo's day. You can add a column "Gestation" in their place, in days or as 7+3.</source><translation>Date cada embarazo por la última regla o, tras FIV, por la fecha de transferencia y el día del embrión. En su lugar puede añadir una columna "Edad gestacional", en días o como 7+3.</translation></message>
<message><source>Lengths are in mm. Write 0 for an embryo or a yolk sac that was not seen, and leave blank what was not measured.</source><translation>Las longitudes van en mm. Escriba 0 si no se vio el embrión o la vesícula vitelina, y deje en blanco lo que no se midió.</translation></message>
<message><source>Leave the outcome blank until it is known. It needs to be on only one row of a pregnancy.</source><translation>Deje el resultado en blanco hasta que se conozca. Basta con que figure en una fila del embarazo.</translation></message>
<message><source>A Pregnancy ID is needed only if a woman has more than one pregnancy here.</source><translation>El ID de embarazo solo hace falta si una mujer tiene aquí más de un embarazo.</translation></message>
<message><source>that is how it is written</source><translation>así es como está escrito</translation></message>
<message><source>{name} does not say what encoding it has. Read as Windows-1252, it holds "{text}". If that is garbled, save the file from Excel as CSV UTF-8.</source><translation>{name} no indica su codificación. Leído como Windows-1252, contiene "{text}". Si eso aparece mal escrito, guarde el archivo desde Excel como CSV UTF-8.</translation></message>
<message><source>In row {row}, {value} {reason}.</source><translation>En la fila {row}, {value} {reason}.</translation></message>
<message><source>{where} (and {more})</source><translation>{where} (y {more})</translation></message>
<message><source>Nor can {values} be read.</source><translation>Tampoco se puede leer {values}.</translation></message>
<message><source>The same goes for {values}.</source><translation>Lo mismo ocurre con {values}.</translation></message>
<message><source>shows some cells in {units}, and others with no unit</source><translation>muestra unas celdas en {units} y otras sin unidad</translation></message>
<message><source>Chosen: {choice}.</source><translation>Se eligió: {choice}.</translation></message>
<message><source>has no unit, but "{unit}" is written elsewhere in the sheet</source><translation>no tiene unidad, pero en otro lugar de la hoja pone "{unit}"</translation></message>
<message><source>is given the units {units}, which do not agree</source><translation>lleva las unidades {units}, que no concuerdan</translation></message>
<message><source>is given in {unit}, which cannot be converted</source><translation>viene en {unit}, que no se puede convertir</translation></message>
<message><source>read it as {unit}</source><translation>leerlo en {unit}</translation></message>
<message><source>read the numbers as they are</source><translation>leer los números tal como están</translation></message>
<message><source>may have had its day and month exchanged by Excel, which left the dates after the 12th as text</source><translation>puede tener el día y el mes intercambiados por Excel, que dejó como texto las fechas posteriores al día 12</translation></message>
<message><source>is longer than {most} characters</source><translation>tiene más de {most} caracteres</translation></message>
<message><source>day/month/year</source><translation>día/mes/año</translation></message>
<message><source>month/day/year</source><translation>mes/día/año</translation></message>
<message><source>could have the day or the month first</source><translation>puede empezar por el día o por el mes</translation></message>
<message><source>exchange their day and month</source><translation>intercambiar el día y el mes</translation></message>
<message><source>they are right</source><translation>están bien</translation></message>
<message><source>was given a meaning ({pairs})</source><translation>recibió un significado ({pairs})</translation></message>
<message><source>is a formula whose result was never stored; open the workbook and save it again</source><translation>es una fórmula cuyo resultado no se guardó; abra el libro y vuelva a guardarlo</translation></message>
<message><source>is an ID whose last digits Excel has dropped; say what it was, or export it as text</source><translation>es un ID al que Excel ha quitado los últimos dígitos; indique cuál era o expórtelo como texto</translation></message>
<message><source>is a ditto mark; write the ID out</source><translation>es un signo de repetición; escriba el ID</translation></message>
<message><source>is a spreadsheet error, not a value</source><translation>es un error de la hoja de cálculo, no un valor</translation></message>
<message><source>is not a date from {first} to {last}</source><translation>no es una fecha entre {first} y {last}</translation></message>
<message><source>is not a date</source><translation>no es una fecha</translation></message>
<message><source>looks like an ID that Excel turned into a date</source><translation>parece un ID que Excel convirtió en fecha</translation></message>
<message><source>could be a tick or a cross; say what it means</source><translation>puede ser un sí o un no; indique qué significa</translation></message>
<message><source>looks like a code for not recorded; say what it means</source><translation>parece un código para «no consta»; indique qué significa</translation></message>
<message><source>would be read the same as the code "{code}"; say what it means too</source><translation>se leería igual que el código "{code}"; indique también qué significa</translation></message>
<message><source>{name}, cell {cell}</source><translation>{name}, celda {cell}</translation></message>
<message><source>Reading {name}</source><translation>Leyendo {name}</translation></message>
<message><source>{name} is empty.</source><translation>{name} está vacío.</translation></message>
<message><source>{name} is not a real workbook, though it is named like one. Some programs export text or a web page so. Open it in Excel, and save it as .xlsx.</source><translation>{name} no es un libro de verdad, aunque tenga nombre de libro. Algunos programas exportan así un texto o una página web. Ábralo en Excel y guárdelo como .xlsx.</translation></message>
<message><source>{name} is not a kind of file that can be read. Save it as {kinds}.</source><translation>{name} no es un tipo de archivo que se pueda leer. Guárdelo como {kinds}.</translation></message>
<message><source>{name} is not text in the encoding UTF-8, UTF-16 or Windows-1252. Save it from Excel as CSV UTF-8.</source><translation>{name} no es texto con la codificación UTF-8, UTF-16 o Windows-1252. Guárdelo desde Excel como CSV UTF-8.</translation></message>
<message><source>{name}, line {line}: a quotation mark is unmatched, or the file is cut short.</source><translation>{name}, línea {line}: hay unas comillas sin cerrar o el archivo está cortado.</translation></message>
<message><source>{where}: a stray quotation mark has made one cell of several rows. Remove it.</source><translation>{where}: unas comillas sueltas han unido varias filas en una celda. Quítelas.</translation></message>
<message><source>{name} has a line of more than {most} MB, which is the limit.</source><translation>{name} tiene una línea de más de {most} MB, que es el límite.</translation></message>
<message><source>{name} is damaged, or is not a text file. Save it from Excel as CSV UTF-8.</source><translation>{name} está dañado o no es un archivo de texto. Guárdelo desde Excel como CSV UTF-8.</translation></message>
<message><source>{file}, sheet {sheet}</source><translation>{file}, hoja {sheet}</translation></message>
<message><source>{name} is protected by a password. Save a copy without one.</source><translation>{name} está protegido con contraseña. Guarde una copia sin ella.</translation></message>
<message><source>Reading {name}: row {count:,}</source><translation>Leyendo {name}: fila {count:,}</translation></message>
<message><source>{name} is damaged or incomplete, or is not a workbook. Save it again.</source><translation>{name} está dañado o incompleto, o no es un libro. Vuelva a guardarlo.</translation></message>
<message><source>above the header</source><translation>por encima del encabezado</translation></message>
<message><source>part of the header</source><translation>parte del encabezado</translation></message>
<message><source>{name} is {size:,.0f} MB; the limit is {most} MB.</source><translation>{name} ocupa {size:,.0f} MB; el límite es de {most} MB.</translation></message>
<message><source>columns</source><translation>columnas</translation></message>
<message><source>cells</source><translation>celdas</translation></message>
<message><source>{name} unpacks to {size:,.0f} MB, past the limit for its size. Save it as CSV.</source><translation>{name} ocupa {size:,.0f} MB al descomprimirse, más del límite para su tamaño. Guárdelo como CSV.</translation></message>
<message><source>{name} has more than {limit}, which is the limit. Split the file.</source><translation>{name} tiene más de {limit}, que es el límite. Divida el archivo.</translation></message>
<message><source>{name} has a sheet that reaches row {rows:,} and column {columns:,}, out of all proportion to its data. Delete the stray cells, or copy the table to a new workbook.</source><translation>{name} tiene una hoja que llega a la fila {rows:,} y la columna {columns:,}, algo desproporcionado para sus datos. Elimine las celdas sueltas o copie la tabla a un libro nuevo.</translation></message>
<message><source>the columns {first} and {second} would both be read as {label}. Choose one, and ignore the other.</source><translation>las columnas {first} y {second} se leerían ambas como {label}. Elija una e ignore la otra.</translation></message>
<message><source>"{header}" is an ID, or is known only after the choice, so it cannot be a feature.</source><translation>"{header}" es un ID o solo se conoce tras la elección, así que no puede ser una variable.</translation></message>
<message><source>was read as a fraction, so 0.1 is 10%</source><translation>se leyó como fracción, así que 0,1 es 10%</translation></message>
<message><source>could be a fraction, in a column of percentages</source><translation>podría ser una fracción, en una columna de porcentajes</translation></message>
<message><source>looks like a decimal that Excel turned into a date ({preview})</source><translation>parece un decimal que Excel convirtió en fecha ({preview})</translation></message>
<message><source>0.1 is 10%</source><translation>0,1 es 10%</translation></message>
<message><source>0.1 is 0.1%</source><translation>0,1 es 0,1%</translation></message>
<message><source>is a date, not a number</source><translation>es una fecha, no un número</translation></message>
<message><source>could be in thousands or a decimal</source><translation>puede llevar separador de miles o de decimales</translation></message>
<message><source>turn them back into decimals</source><translation>volver a convertirlos en decimales</translation></message>
<message><source>treat them as not recorded</source><translation>tratarlos como «no consta»</translation></message>
<message><source>is outside the possible range, {accepted}</source><translation>está fuera del rango posible, {accepted}</translation></message>
<message><source>is not a whole number</source><translation>no es un número entero</translation></message>
<message><source>was read as {meaning}</source><translation>se leyó como {meaning}</translation></message>
<message><source>is a band, read as {value}</source><translation>es un rango, leído como {value}</translation></message>
<message><source>was added up to {value}</source><translation>se sumó y dio {value}</translation></message>
<message><source>was converted to {value}</source><translation>se convirtió en {value}</translation></message>
<message><source>is hours and minutes, read as {value}</source><translation>son horas y minutos, leídos como {value}</translation></message>
<message><source>is not a number in {unit}</source><translation>no es un número en {unit}</translation></message>
<message><source>{doubt}. Chosen: {choice}</source><translation>{doubt}. Se eligió: {choice}</translation></message>
<message><source>The same answer holds for {count:,} more like it.</source><translation>La misma respuesta vale para {count:,} más.</translation></message>
<message><source>Warning: {message}</source><translation>Atención: {message}</translation></message>
<message><source>…and {problems}.</source><translation>…y {problems}.</translation></message>
<message><source>more problem</source><translation>problema más</translation></message>
<message><source>more problems</source><translation>problemas más</translation></message>
<message><source>{name}: the banner "{banner}" may change the meaning of {headers}, so nothing is read there unless you choose it.</source><translation>{name}: el rótulo "{banner}" puede cambiar el significado de {headers}, así que ahí no se lee nada salvo que usted lo elija.</translation></message>
<message><source>{name} was not used: {why}.</source><translation>No se usó {name}: {why}.</translation></message>
<message><source>leave the sheet out</source><translation>excluir la hoja</translation></message>
<message><source>{columns} neither used nor stored</source><translation>{columns} sin usar ni guardar</translation></message>
<message><source>{name}: the key beside the table, in {columns}, was not read.</source><translation>{name}: no se leyó la leyenda que hay junto a la tabla, en {columns}.</translation></message>
<message><source>{name}: not read, but proposed: {pairs}.</source><translation>{name}: no se leen, pero se proponen: {pairs}.</translation></message>
<message><source>read it like the others</source><translation>leerla como las demás</translation></message>
<message><source>sheet not used</source><translation>hoja no usada</translation></message>
<message><source>column</source><translation>columna</translation></message>
<message><source>repeated header</source><translation>encabezado repetido</translation></message>
<message><source>labels of the columns</source><translation>etiquetas de las columnas</translation></message>
<message><source>totals</source><translation>totales</translation></message>
<message><source>note</source><translation>nota</translation></message>
<message><source>{name}, row {row}</source><translation>{name}, fila {row}</translation></message>
<message><source>{where} has {cells}, but the header has {expected}. {advice}</source><translation>{where} tiene {cells}, pero el encabezado tiene {expected}. {advice}</translation></message>
<message><source>the missing cells are blanks at the end</source><translation>las celdas que faltan son blancos al final</translation></message>
<message><source>there are two tables, at rows {row} and {other}. Give each its own sheet</source><translation>hay dos tablas, en las filas {row} y {other}. Ponga cada una en su propia hoja</translation></message>
<message><source>cell</source><translation>celda</translation></message>
<message><source>A cell that holds the separator, such as a decimal comma, needs quotation marks.</source><translation>Una celda que contenga el separador, como una coma decimal, debe ir entre comillas.</translation></message>
<message><source>The file may be cut short, or a separator may be missing.</source><translation>Puede que el archivo esté cortado o que falte un separador.</translation></message>
<message><source>beside the table</source><translation>junto a la tabla</translation></message>
<message><source>left out by you</source><translation>por decisión suya</translation></message>
<message><source>Checking {header}</source><translation>Comprobando {header}</translation></message>
<message><source>is not understood; the words accepted are {choices}</source><translation>no se entiende; las palabras admitidas son {choices}</translation></message>
<message><source>not available</source><translation>no disponible</translation></message>
<message><source>{value} ({low} to {high})</source><translation>{value} ({low} a {high})</translation></message>
<message><source>Count</source><translation>Recuento</translation></message>
<message><source>Nothing was erased. Erasing deletes the automatic copies, and one holds work that the workspace lacks. Deal with the red notice first, and then erase the patient.</source><translation>No se ha borrado nada. Al borrar se eliminan las copias automáticas, y una contiene trabajo que falta en el espacio de trabajo. Atienda primero el aviso rojo y después borre a la paciente.</translation></message>
<message><source>Looking in {name}</source><translation>Buscando en {name}</translation></message>
<message><source>Erased {erased}, but {file} may hold them too. Delete it.</source><translation>Se ha borrado: {erased}. Pero {file} también puede contener esos datos. Elimínelo.</translation></message>
<message><source>The patient was erased, but traces may stay in the file until it is next opened. {cause}</source><translation>La paciente se borró, pero pueden quedar rastros en el archivo hasta que se abra de nuevo. {cause}</translation></message>
<message><source>what an earlier copy of the workspace holds</source><translation>lo que contiene una copia anterior del espacio de trabajo</translation></message>
<message><source>Study</source><translation>Estudio</translation></message>
<message><source>Record</source><translation>Registro</translation></message>
<message><source>Field</source><translation>Campo</translation></message>
<message><source>The file's value then</source><translation>Valor del archivo entonces</translation></message>
<message><source>Action</source><translation>Acción</translation></message>
<message><source>All the data of a workspace, with what was typed applied.</source><translation>Todos los datos de un espacio de trabajo, con lo escrito a mano aplicado.</translation></message>
<message><source>About</source><translation>Acerca de</translation></message>
<message><source>That is the workspace itself. Choose another name for the export.</source><translation>Ese es el propio espacio de trabajo. Elija otro nombre para la exportación.</translation></message>
<message><source>Edits</source><translation>Cambios</translation></message>
<message><source>went back to the file's value</source><translation>se volvió al valor del archivo</translation></message>
<message><source>typed##an edit</source><translation>escrito a mano</translation></message>
<message><source>These sheets hold simulated data: {sheets}.</source><translation>Estas hojas contienen datos simulados: {sheets}.</translation></message>
<message><source>Who</source><translation>Quién</translation></message>
<message><source>About this export</source><translation>Acerca de esta exportación</translation></message>
<message><source>Model of {date} ({method}), from {size}.</source><translation>Modelo del {date} ({method}), con {size}.</translation></message>
<message><source>A saved model of the {name} study cannot be tested on other data.</source><translation>Un modelo guardado del estudio {name} no se puede probar con otros datos.</translation></message>
<message><source>The {name} study has no separate experiments: its evidence includes the paper's tables.</source><translation>El estudio {name} no tiene experimentos aparte: su evidencia incluye las tablas del artículo.</translation></message>
<message><source>Learned from {size}.</source><translation>Ha aprendido de {size}.</translation></message>
<message><source>There is no data yet. Import a spreadsheet first.</source><translation>Aún no hay datos. Importe primero una hoja de cálculo.</translation></message>
<message><source>Before you train</source><translation>Antes de entrenar</translation></message>
<message><source>Import a file that has this column, with the same IDs.</source><translation>Importe un archivo que tenga esta columna, con los mismos ID.</translation></message>
<message><source>A model can learn little from {labels}.</source><translation>El modelo puede aprender poco de {labels}.</translation></message>
<message><source>{label}: {count:,} not recorded</source><translation>{label}: {count:,} sin registrar</translation></message>
<message><source>No {label}</source><translation>Falta: {label}</translation></message>
<message><source>There is nothing to learn from yet.</source><translation>Todavía no hay de qué aprender.</translation></message>
<message><source>Columns that are mostly blank</source><translation>Columnas casi vacías</translation></message>
<message><source>Import the values, if they are kept elsewhere.</source><translation>Importe los valores, si se guardan en otro sitio.</translation></message>
<message><source>A model learns nothing from these.</source><translation>El modelo no aprende nada de ellos.</translation></message>
<message><source>Import them once they are known.</source><translation>Impórtelos cuando se conozcan.</translation></message>
<message><source>{name} is damaged, or was edited after it was saved. Use the original file.</source><translation>{name} está dañado, o se modificó después de guardarlo. Use el archivo original.</translation></message>
<message><source>{name} is damaged, or is not a ReproDesk model.</source><translation>{name} está dañado o no es un modelo de ReproDesk.</translation></message>
<message><source>{name} is too large to be a ReproDesk model.</source><translation>{name} es demasiado grande para ser un modelo de ReproDesk.</translation></message>
<message><source>{name} was saved by a newer ReproDesk. Update ReproDesk to use it.</source><translation>{name} se guardó con un ReproDesk más reciente. Actualice ReproDesk para usarlo.</translation></message>
<message><source>Comparing with the workspace</source><translation>Comparando con el espacio de trabajo</translation></message>
<message><source>These files have problems that must be settled first.</source><translation>Estos archivos tienen problemas que hay que resolver antes.</translation></message>
<message><source>The workspace changed while the import was being checked. Start the import again.</source><translation>El espacio de trabajo cambió mientras se comprobaba la importación. Vuelva a iniciarla.</translation></message>
<message><source>A model in {name}</source><translation>Un modelo de {name}</translation></message>
<message><source>Bringing in what was entered by hand</source><translation>Incorporando lo introducido a mano</translation></message>
<message><source>{what} in the data kept for Undo</source><translation>{what} en los datos guardados para Deshacer</translation></message>
<message><source>What was typed for patient {patients} must be kept, and stay hers. {cause}</source><translation>Lo escrito a mano para la paciente {patients} debe conservarse y seguir siendo suyo. {cause}</translation></message>
<message><source>Entries by hand that differ from the file, and stay: {count:,}.</source><translation>Entradas a mano que difieren del archivo y se mantienen: {count:,}.</translation></message>
<message><source>Not in the file, but kept for the entries by hand: {rows}.</source><translation>Lo que no está en el archivo, pero se conserva por sus entradas a mano: {rows}.</translation></message>
<message><source>stays as typed; the file has {value}</source><translation>queda como se escribió; el archivo tiene {value}</translation></message>
<message><source>Real data cannot be added to simulated data.</source><translation>No se pueden añadir datos reales a datos simulados.</translation></message>
<message><source>Rows without a {label} cannot be matched with those of another file.</source><translation>Las filas sin {label} no pueden asociarse con las de otro archivo.</translation></message>
<message><source>"{name}" is not the same kind of column as the one already in the workspace.</source><translation>«{name}» no es el mismo tipo de columna que la que ya hay en el espacio de trabajo.</translation></message>
<message><source>The {label} "{now}" in the file and "{was}" in the workspace differ only in capitals or leading zeros ({count:,} in all). Export the IDs as before.</source><translation>El {label} «{now}» del archivo y «{was}» del espacio de trabajo solo difieren en mayúsculas o ceros iniciales ({count:,} en total). Exporte los ID como antes.</translation></message>
<message><source>is damaged, or is not a ReproDesk workspace. It was left as it is. Restore a backup from the File menu</source><translation>está dañado o no es un espacio de trabajo de ReproDesk. No se ha tocado. Restaure una copia de seguridad desde el menú Archivo</translation></message>
<message><source>was not changed, because the disk is full</source><translation>no se modificó, porque el disco está lleno</translation></message>
<message><source>was not changed, because the disk is full or cannot be reached</source><translation>no se modificó, porque el disco está lleno o no es accesible</translation></message>
<message><source>is read-only, or is in a read-only folder. Copy it to a folder of your own</source><translation>es de solo lectura o está en una carpeta de solo lectura. Cópielo a una carpeta suya</translation></message>
<message><source>cannot be opened. Check that you may write to it and to its folder</source><translation>no se puede abrir. Compruebe que puede escribir en él y en su carpeta</translation></message>
<message><source>{name} was replaced, emptied or removed while it was open, as by a sync program, or its drive was lost. Nothing more can be saved. Open it again, and ReproDesk will say whether any work is missing. Keep it out of synced folders.</source><translation>{name} se sustituyó, vació o eliminó mientras estaba abierto, por ejemplo por un programa de sincronización, o se perdió su unidad. No se puede guardar nada más. Vuelva a abrirlo y ReproDesk le dirá si falta trabajo. No lo guarde en carpetas sincronizadas.</translation></message>
<message><source>{name} is damaged: it is empty (0 bytes). Restore a backup, or make a new workspace.</source><translation>{name} está dañado: está vacío (0 bytes). Restaure una copia de seguridad o cree un espacio de trabajo nuevo.</translation></message>
<message><source>Your last step was not saved.</source><translation>El último paso no se guardó.</translation></message>
<message><source>{name} holds work that this workspace lacks, and was kept. Choose another name.</source><translation>{name} contiene trabajo que falta en este espacio de trabajo, y se ha conservado. Elija otro nombre.</translation></message>
<message><source>There is no workspace at {path}. If it is on another drive, connect that.</source><translation>No hay ningún espacio de trabajo en {path}. Si está en otra unidad, conéctela.</translation></message>
<message><source>{name} was saved by a newer ReproDesk. Update ReproDesk to open it.</source><translation>{name} se guardó con un ReproDesk más reciente. Actualice ReproDesk para abrirlo.</translation></message>
<message><source>What this window held was saved beside it, as {name}.</source><translation>Lo que contenía esta ventana se guardó a su lado, como {name}.</translation></message>
<message><source>That is the workspace itself. Choose another name for the backup.</source><translation>Ese es el propio espacio de trabajo. Elija otro nombre para la copia de seguridad.</translation></message>
<message><source>Two cannot work in it at once, so nothing more can be saved here.</source><translation>No pueden trabajar en él dos personas a la vez, así que aquí no se puede guardar nada más.</translation></message>
<message><source>Use that window, or close it.</source><translation>Use esa ventana o ciérrela.</translation></message>
<message><source>A patient whom {who} erased on {time} may be back.</source><translation>Una paciente que {who} borró el {time} puede haber vuelto.</translation></message>
<message><source>{who} on the computer {computer} ({time})</source><translation>{who} en el equipo {computer} ({time})</translation></message>
<message><source>{copy} holds work that {name} lacks: {changes}, the last by {author}.</source><translation>{copy} contiene trabajo que falta en {name}: {changes}, el último de {author}.</translation></message>
<message><source>{copy} looks like a sync program's conflict copy, and may hold work that {name} lacks. Open the copy, and enter here again what is missing.</source><translation>{copy} parece una copia en conflicto de un programa de sincronización, y puede contener trabajo que falta en {name}. Abra la copia y vuelva a introducir aquí lo que falte.</translation></message>
<message><source>{name} was replaced by an older or another copy. It lacks work that it had before, the last by {author}. Check what was done until then, and enter it again.</source><translation>{name} se sustituyó por una copia anterior o distinta. Le falta trabajo que tenía antes; lo último, de {author}. Compruebe qué se hizo hasta entonces y vuelva a introducirlo.</translation></message>
<message><source>Ask who she was, and erase her again. Then set this aside.</source><translation>Pregunte quién era y bórrela de nuevo. Después dé este aviso por resuelto.</translation></message>
<message><source>an earlier version of ReproDesk</source><translation>una versión anterior de ReproDesk</translation></message>
<message><source>Bring that work back now, before you enter anything new.</source><translation>Recupere ese trabajo ahora, antes de introducir nada nuevo.</translation></message>
<message><source>Open the copy, and enter here again what is missing.</source><translation>Abra la copia y vuelva a introducir aquí lo que falta.</translation></message>
<message><source>change</source><translation>cambio</translation></message>
<message><source>changes</source><translation>cambios</translation></message>
<message><source>{name} is already open: {who} has had it on the computer {computer} since {time}.</source><translation>{name} ya está abierto: lo tiene {who} en el equipo {computer} desde el {time}.</translation></message>
<message><source>{name} is already open in another ReproDesk window.</source><translation>{name} ya está abierto en otra ventana de ReproDesk.</translation></message>
<message><source>Ask for it to be closed there, then try again.</source><translation>Pida que lo cierren allí y vuelva a intentarlo.</translation></message>
<message><source>Cannot delete {path}: {reason}.</source><translation>No se puede eliminar {path}: {reason}.</translation></message>
<message><source>{added:,} added, {changed:,} changed, {same:,} the same</source><translation>{added:,} por añadir, {changed:,} con cambios, {same:,} sin cambios</translation></message>
<message><source>{values} will become blank.</source><translation>Se dejará en blanco: {values}.</translation></message>
<message><source>{absent:,} not in the file and kept</source><translation>{absent:,} solo en el espacio de trabajo (se conservan)</translation></message>
<message><source>Was</source><translation>Antes</translation></message>
<message><source>Becomes</source><translation>Después</translation></message>
<message><source>value</source><translation>valor</translation></message>
<message><source>values</source><translation>valores</translation></message>
<message><source>{name} was not closed properly. Open it in the window once, which mends that.</source><translation>{name} no se cerró correctamente. Ábralo una vez en la ventana para repararlo.</translation></message>
<message><source>Checking the backup</source><translation>Comprobando la copia de seguridad</translation></message>
<message><source>{name} is not a backup. Choose a file that Back up made.</source><translation>{name} no es una copia de seguridad. Elija un archivo creado con «Hacer copia de seguridad».</translation></message>
<message><source>Something has been entered since, which the copy lacks. So it was not brought back.</source><translation>Desde entonces se ha introducido algo que la copia no tiene. Por eso no se ha recuperado.</translation></message>
<message><source>Saving</source><translation>Guardando</translation></message>
<message><source>ReproDesk workspace</source><translation>Espacio de trabajo de ReproDesk</translation></message>
<message><source>Import a spreadsheet: choose one file, or several that belong together</source><translation>Importar una hoja de cálculo: elija un archivo, o varios que vayan juntos</translation></message>
<message><source>Your name or initials, which are recorded with all that you type:</source><translation>Su nombre o sus iniciales, que se registran con todo lo que escriba:</translation></message>
<message><source>{title} template</source><translation>Plantilla de {title}</translation></message>
<message><source>Who is typing</source><translation>Quién escribe</translation></message>
<message><source>Save a blank template</source><translation>Guardar una plantilla en blanco</translation></message>
<message><source>Excel workbook</source><translation>Libro de Excel</translation></message>
<message><source>{name} data {date}</source><translation>{name} datos {date}</translation></message>
<message><source>Open a workspace</source><translation>Abrir un espacio de trabajo</translation></message>
<message><source>Restore a backup</source><translation>Restaurar una copia de seguridad</translation></message>
<message><source>Replace everything in {workspace} with {name}? A copy of it as it is now is kept beside it.</source><translation>¿Sustituir todo lo que hay en {workspace} por {name}? Se guarda a su lado una copia de su estado actual.</translation></message>
<message><source>What you type is recorded under the name {name}.</source><translation>Lo que escriba se registra a nombre de {name}.</translation></message>
<message><source>Export all data</source><translation>Exportar todos los datos</translation></message>
<message><source>New workspace</source><translation>Nuevo espacio de trabajo</translation></message>
<message><source>{name} backup {date}</source><translation>{name} copia {date}</translation></message>
<message><source>Back up the workspace</source><translation>Hacer copia de seguridad del espacio de trabajo</translation></message>
<message><source>Restore</source><translation>Restaurar</translation></message>
<message><source>Spreadsheets</source><translation>Hojas de cálculo</translation></message>
<message><source>{name} already exists, and was kept. Choose another name.</source><translation>{name} ya existe y se ha conservado. Elija otro nombre.</translation></message>
<message><source>Saved {path}.</source><translation>Se ha guardado {path}.</translation></message>
<message><source>Simulating</source><translation>Simulando</translation></message>
<message><source>Copy picture</source><translation>Copiar imagen</translation></message>
<message><source>Save as PNG…</source><translation>Guardar como PNG…</translation></message>
<message><source>Save as SVG…</source><translation>Guardar como SVG…</translation></message>
<message><source>Save the picture</source><translation>Guardar la imagen</translation></message>
<message><source>Picture</source><translation>Imagen</translation></message>
<message><source>Chart</source><translation>Gráfico</translation></message>
<message><source>Moves the chance from {start:.1%} to {end:.1%}.</source><translation>Lleva la probabilidad del {start:.1%} al {end:.1%}.</translation></message>
<message><source>Waterfall</source><translation>Cascada</translation></message>
<message><source>Rank a cycle's embryos, and see why</source><translation>Ordene los embriones de un ciclo y vea por qué</translation></message>
<message><source>ReproDesk learns from your lab's past transfers. Start with a spreadsheet of cycles and embryos, as you keep it: two sheets, two files or one table. Nothing leaves this computer.</source><translation>ReproDesk aprende de las transferencias anteriores de su laboratorio. Empiece con una hoja de cálculo de ciclos y embriones, tal como la tenga: dos hojas, dos archivos o una tabla. Nada sale de este ordenador.</translation></message>
<message><source>Rank</source><translation>Selección</translation></message>
<message><source>Find a patient or cycle</source><translation>Buscar paciente o ciclo</translation></message>
<message><source>Today</source><translation>Hoy</translation></message>
<message><source>Outcomes</source><translation>Resultados</translation></message>
<message><source>Decided {made_at} by {made_by}.</source><translation>Decidido el {made_at} por {made_by}.</translation></message>
<message><source>First choice</source><translation>Primera opción</translation></message>
<message><source>In the order below: {sentence}</source><translation>En el orden de abajo: {sentence}</translation></message>
<message><source>Booked for {date}</source><translation>Reservado para el {date}</translation></message>
<message><source>Its outcome is awaited. The embryos below are those that are left.</source><translation>Falta su resultado. Los embriones de abajo son los que quedan.</translation></message>
<message><source>First choice then</source><translation>Primera opción entonces</translation></message>
<message><source>Of a birth</source><translation>De nacimiento</translation></message>
<message><source>Chance of pregnancy</source><translation>Probabilidad de embarazo</translation></message>
<message><source>Embryo {embryo}</source><translation>Embrión {embryo}</translation></message>
<message><source>Named in the imported file.</source><translation>Así consta en el archivo importado.</translation></message>
<message><source>hCG##rung</source><translation>Beta</translation></message>
<message><source>Scan##due</source><translation>Ecografía</translation></message>
<message><source>Heartbeat##due</source><translation>Latido</translation></message>
<message><source>Birth##due</source><translation>Parto</translation></message>
<message><source>dddd d MMMM##a pattern for a date</source><translation>dddd, d 'de' MMMM</translation></message>
<message><source>{rung}, {time} overdue</source><translation>{rung}: {time} de retraso</translation></message>
<message><source>{rung}, due {time} ago</source><translation>{rung}: venció hace {time}</translation></message>
<message><source>{rung}, due today</source><translation>{rung}: hoy</translation></message>
<message><source>{rung} from {date}</source><translation>{rung} desde el {date}</translation></message>
<message><source>{rung} not recorded</source><translation>{rung} sin registrar</translation></message>
<message><source>To be corrected</source><translation>Por corregir</translation></message>
<message><source>Tomorrow</source><translation>Mañana</translation></message>
<message><source>These apply to everyone who uses this workspace.</source><translation>Se aplican a todos los que usan este espacio de trabajo.</translation></message>
<message><source>&amp;Operator</source><translation>Res&amp;ponsable</translation></message>
<message><source>&amp;Witness</source><translation>&amp;Testigo</translation></message>
<message><source>Re&amp;ason</source><translation>&amp;Motivo</translation></message>
<message><source>&amp;Transfer##noun</source><translation>Trans&amp;ferencia</translation></message>
<message><source>&amp;Record</source><translation>&amp;Registrar</translation></message>
<message><source>Rank them, after all other eligible embryos</source><translation>Ordenarlos tras todos los demás embriones aptos</translation></message>
<message><source>&amp;Clinic</source><translation>&amp;Clínica</translation></message>
<message><source>S&amp;taff</source><translation>&amp;Personal</translation></message>
<message><source>&amp;Most embryos in one transfer</source><translation>&amp;Máximo de embriones por transferencia</translation></message>
<message><source>Mosaic &amp;embryos</source><translation>&amp;Embriones mosaico</translation></message>
<message><source>Lab settings</source><translation>Ajustes del laboratorio</translation></message>
<message><source>&amp;Save</source><translation>&amp;Guardar</translation></message>
<message><source>Transfer {name} {date}</source><translation>Transferencia {name} {date}</translation></message>
<message><source>&amp;Your name or initials</source><translation>Su &amp;nombre o iniciales</translation></message>
<message><source>Printed on each transfer sheet</source><translation>Se imprime en cada hoja de transferencia</translation></message>
<message><source>One name on each line</source><translation>Un nombre por línea</translation></message>
<message><source>Transfer sheet</source><translation>Hoja de transferencia</translation></message>
<message><source>Cancel</source><translation>Cancelar</translation></message>
<message><source>Choose from the staff, or type a new name</source><translation>Elija entre el personal o escriba un nombre nuevo</translation></message>
<message><source>Save the sheet</source><translation>Guardar la hoja</translation></message>
<message><source>Save for &amp;Excel…</source><translation>Guardar para &amp;Excel…</translation></message>
<message><source>Withdraw the transfer of {choice} in cycle {cycle_id}</source><translation>Anular la transferencia de {choice} en el ciclo {cycle_id}</translation></message>
<message><source>For a transfer that did not take place. The decision stays in the record, marked as withdrawn, and its embryos go back to the status that they had.</source><translation>Para una transferencia que no se realizó. La decisión sigue en el registro, marcada como anulada, y sus embriones vuelven al estado que tenían.</translation></message>
<message><source>WITHDRAWN: {reason}</source><translation>ANULADA: {reason}</translation></message>
<message><source>Chosen</source><translation>Elección</translation></message>
<message><source>Open its &amp;sheet</source><translation>Abrir su ho&amp;ja</translation></message>
<message><source>&amp;Withdraw…</source><translation>An&amp;ular…</translation></message>
<message><source>No decision has been recorded yet</source><translation>Aún no se ha registrado ninguna decisión</translation></message>
<message><source>Choose an embryo on Rank and record the decision. It is kept here, with its sheet.</source><translation>Elija un embrión en Selección y registre la decisión. Quedará aquí, con su hoja.</translation></message>
<message><source>&amp;Withdraw</source><translation>An&amp;ular</translation></message>
<message><source>Go to Rank</source><translation>Ir a Selección</translation></message>
<message><source>Edit the &amp;rules…</source><translation>Editar las re&amp;glas…</translation></message>
<message><source>Edit {path} in any text editor. This page follows it when you save.</source><translation>Edite {path} con cualquier editor de texto. Esta página se actualiza al guardar.</translation></message>
<message><source>Remove cycle {cycle_id} and all that was typed into it?</source><translation>¿Quitar el ciclo {cycle_id} y todo lo que se escribió en él?</translation></message>
<message><source>Change it anyway</source><translation>Cambiarlo igualmente</translation></message>
<message><source>Use the file's values (*)</source><translation>Usar los del archivo (*)</translation></message>
<message><source>Grades</source><translation>Morfología</translation></message>
<message><source>&amp;Undo</source><translation>&amp;Deshacer</translation></message>
<message><source>Redo</source><translation>Rehacer</translation></message>
<message><source>Type in the last row to add an embryo, or paste from Excel.</source><translation>Escriba en la última fila para añadir un embrión, o pegue de Excel.</translation></message>
<message><source>Remove cycle…</source><translation>Quitar ciclo…</translation></message>
<message><source>&amp;History…</source><translation>&amp;Cambios…</translation></message>
<message><source>Who typed what in the chosen cell, and when.</source><translation>Quién escribió qué en la celda elegida, y cuándo.</translation></message>
<message><source>Remove</source><translation>Quitar</translation></message>
<message><source>Next transfer is frozen</source><translation>Próxima con congelados</translation></message>
<message><source>Dismiss (Esc)</source><translation>Cerrar (Esc)</translation></message>
<message><source>Remo&amp;ve embryo</source><translation>&amp;Quitar embrión</translation></message>
<message><source>{why} Nothing was changed.</source><translation>{why} No se ha cambiado nada.</translation></message>
<message><source>Change it</source><translation>Cambiarlo</translation></message>
<message><source>Entered by hand. The file has {value}.</source><translation>Introducido a mano. En el archivo: {value}.</translation></message>
<message><source>Nothing has been typed there.</source><translation>Ahí no se ha escrito nada.</translation></message>
<message><source>Entered by hand.</source><translation>Introducido a mano.</translation></message>
<message><source>new##embryo</source><translation>nuevo</translation></message>
<message><source>It will be listed under Today. The embryo is chosen on the day.</source><translation>Aparecerá en Hoy. El embrión se elige ese mismo día.</translation></message>
<message><source>The other embryos of cycle {cycle_id}</source><translation>Los demás embriones del ciclo {cycle_id}</translation></message>
<message><source>Say what became of each. Typing a place marks it as frozen. Any left unmarked stays as it is.</source><translation>Indique el destino de cada uno. Al escribir una ubicación se marca como congelado. Los que no marque se quedan como están.</translation></message>
<message><source>yyyy-MM-dd##as Qt writes a date's form</source><translation>dd/MM/yyyy</translation></message>
<message><source>Plan the transfer</source><translation>Programar la transferencia</translation></message>
<message><source>&amp;Plan</source><translation>&amp;Programar</translation></message>
<message><source>The unmarked are &amp;frozen</source><translation>Los no marcados se &amp;vitrifican</translation></message>
<message><source>The unmarked are &amp;discarded</source><translation>Los no marcados se &amp;descartan</translation></message>
<message><source>&amp;Date</source><translation>&amp;Fecha</translation></message>
<message><source>Cancel the p&amp;lan</source><translation>Anu&amp;lar la programación</translation></message>
<message><source>None##counted</source><translation>Ninguno</translation></message>
<message><source>Yes, not counted</source><translation>Sí, sin contar</translation></message>
<message><source>The outcome of cycle {cycle_id} was saved.</source><translation>Se ha guardado el resultado del ciclo {cycle_id}.</translation></message>
<message><source>Sacs at the scan</source><translation>Sacos gestacionales</translation></message>
<message><source>Babies born alive</source><translation>Recién nacidos vivos</translation></message>
<message><source>Negative</source><translation>Negativa</translation></message>
<message><source>Positive</source><translation>Positiva</translation></message>
<message><source>hCG level</source><translation>Valor de la beta-hCG</translation></message>
<message><source>What was entered of the outcome of cycle {cycle_id} was cleared.</source><translation>Se borró lo introducido sobre el resultado del ciclo {cycle_id}.</translation></message>
<message><source>Ectopic</source><translation>Ectópico</translation></message>
<message><source>follows from the rest</source><translation>se deduce del resto</translation></message>
<message><source>Other &amp;answers…</source><translation>Otras resp&amp;uestas…</translation></message>
<message><source>&amp;Take back what was entered</source><translation>Re&amp;tirar lo anotado</translation></message>
<message><source>Choose a transfer</source><translation>Elija una transferencia</translation></message>
<message><source>Then press what is known of it.</source><translation>Después pulse lo que se sabe de ella.</translation></message>
<message><source>Clear</source><translation>Borrar</translation></message>
<message><source>Level, IU/L</source><translation>Valor, UI/L</translation></message>
<message><source>Save it anyway</source><translation>Guardarlo igualmente</translation></message>
<message><source>Not saved for cycle {cycle_id}. {why}</source><translation>No se ha guardado en el ciclo {cycle_id}. {why}</translation></message>
<message><source>Not available: {count}</source><translation>No disponibles: {count}</translation></message>
<message><source>Untested; chance of euploid {chance}</source><translation>Sin analizar; prob. de euploide {chance}</translation></message>
<message><source>No result; chance of euploid {chance}</source><translation>Sin resultado; prob. de euploide {chance}</translation></message>
<message><source>Under 5 hours from two cells to three.</source><translation>Menos de 5 horas de dos a tres células.</translation></message>
<message><source>Tick those to transfer, with a click or the space bar.</source><translation>Marque los que se van a transferir, con un clic o la barra espaciadora.</translation></message>
<message><source>Time-lapse (hours)</source><translation>Time-lapse (horas)</translation></message>
<message><source>Embryos in order</source><translation>Embriones en orden</translation></message>
<message><source>Outcome of {embryos} in cycle {cycle_id}</source><translation>Resultado de {embryos} en el ciclo {cycle_id}</translation></message>
<message><source>Leave blank what is not known yet. A later step implies the earlier ones, and a failure the later ones.</source><translation>Deje en blanco lo que aún no se sepa. Un paso posterior implica los anteriores, y un fallo, los posteriores.</translation></message>
<message><source>{count:,} outcomes are due</source><translation>{count:,} resultados por anotar</translation></message>
<message><source>One outcome is due</source><translation>Un resultado por anotar</translation></message>
<message><source>No outcome is due</source><translation>Ningún resultado por anotar</translation></message>
<message><source>&amp;Outcomes</source><translation>Re&amp;sultados</translation></message>
<message><source>&amp;Decisions</source><translation>&amp;Decisiones</translation></message>
<message><source>Track &amp;record</source><translation>&amp;Previsto y observado</translation></message>
<message><source>{count:,} not due yet</source><translation>{count:,} en seguimiento</translation></message>
<message><source>There is no transfer yet. Record a decision on Rank, or import your transfers.</source><translation>Aún no hay transferencias. Registre una decisión en Selección o importe sus transferencias.</translation></message>
<message><source>No transfer has "{words}" in its patient or its cycle.</source><translation>Ninguna transferencia tiene «{words}» en la paciente o en el ciclo.</translation></message>
<message><source>Outcome</source><translation>Resultado</translation></message>
<message><source>Next##step</source><translation>Siguiente paso</translation></message>
<message><source>Find a patient or a cycle in this list</source><translation>Buscar una paciente o un ciclo en esta lista</translation></message>
<message><source>awaited</source><translation>pendiente</translation></message>
<message><source>To print the clinic's name, enter it under Lab settings on Rank.</source><translation>Para imprimir el nombre de la clínica, escríbalo en Ajustes del laboratorio, en Selección.</translation></message>
<message><source>&amp;Language of the page</source><translation>I&amp;dioma de la hoja</translation></message>
<message><source>Page for the couple</source><translation>Hoja para la pareja</translation></message>
<message><source>Women like her have {transfers:.1f} transfers on average, until {goal} or until no embryo is left.</source><translation>Las mujeres como ella pasan por {transfers:.1f} transferencias de media, hasta lograr {goal} o agotar los embriones.</translation></message>
<message><source>From one available embryo.</source><translation>Con un embrión disponible.</translation></message>
<message><source>From {count} available embryos, transferred one at a time.</source><translation>Con {count} embriones disponibles, transferidos de uno en uno.</translation></message>
<message><source>Page for the &amp;couple…</source><translation>Hoja para la &amp;pareja…</translation></message>
<message><source>Forecast an&amp;other retrieval</source><translation>Prever &amp;otra punción</translation></message>
<message><source>One or two?</source><translation>¿Uno o dos?</translation></message>
<message><source>Chance of {goal}</source><translation>Probabilidad de {goal}</translation></message>
<message><source>Each range is a {interval}.</source><translation>Cada rango es un {interval}.</translation></message>
<message><source>It allows for losses at warming. Rank does not, so her first embryo's chance is a little higher there.</source><translation>Cuenta con las pérdidas al desvitrificar. Selección no, así que allí su primer embrión tiene algo más de probabilidad.</translation></message>
<message><source>What it assumes</source><translation>Qué se supone</translation></message>
<message><source>With one embryo there is one transfer at most.</source><translation>Con un embrión hay como mucho una transferencia.</translation></message>
<message><source>Her two best embryos. Both chances are per woman, not per pregnancy.</source><translation>Sus dos mejores embriones. Ambas probabilidades son por mujer, no por gestación.</translation></message>
<message><source>No figure yet</source><translation>Aún sin cifra</translation></message>
<message><source>A twin pregnancy</source><translation>Una gestación gemelar</translation></message>
<message><source>With one embryo there is nothing to compare.</source><translation>Con un solo embrión no hay nada que comparar.</translation></message>
<message><source>Each chance has its {interval}, and each count has a range.</source><translation>Cada probabilidad lleva su {interval}, y cada recuento, un rango.</translation></message>
<message><source>Own eggs##short</source><translation>Propios</translation></message>
<message><source>Donated eggs##short</source><translation>Donados</translation></message>
<message><source>The range that holds 9 in 10 women like her, and in brackets their average.</source><translation>El rango en el que están 9 de cada 10 mujeres como ella y, entre paréntesis, su media.</translation></message>
<message><source>The forecast</source><translation>La previsión</translation></message>
<message><source>From one retrieval</source><translation>Con una punción</translation></message>
<message><source>With more retrievals</source><translation>Con más punciones</translation></message>
<message><source>From one retrieval of donated eggs.</source><translation>Con una punción de ovocitos donados.</translation></message>
<message><source>From one retrieval of her own eggs.</source><translation>Con una punción de ovocitos propios.</translation></message>
<message><source>The same, with PGT-A</source><translation>Lo mismo, con PGT-A</translation></message>
<message><source>No chance can be given with her own eggs</source><translation>Sin probabilidad calculable con sus ovocitos</translation></message>
<message><source>No chance can be given</source><translation>No se puede dar una probabilidad</translation></message>
<message><source>For the couple's page on donated eggs, choose Donated under Eggs.</source><translation>Para la hoja de la pareja con ovocitos donados, elija Donados en Origen.</translation></message>
<message><source>Range (average)</source><translation>Rango (media)</translation></message>
<message><source>Donated eggs: based on {count:,} retrievals.</source><translation>Ovocitos donados: según {count:,} punciones.</translation></message>
<message><source>&amp;New woman</source><translation>&amp;Nueva paciente</translation></message>
<message><source>Her &amp;embryos</source><translation>Sus e&amp;mbriones</translation></message>
<message><source>&amp;Before a retrieval</source><translation>Antes de una p&amp;unción</translation></message>
<message><source>A new woman</source><translation>Una paciente nueva</translation></message>
<message><source>No patient is open</source><translation>No hay ninguna paciente abierta</translation></message>
<message><source>Find one with the search box, to see her embryos' chances.</source><translation>Búsquela en el cuadro de búsqueda para ver las probabilidades de sus embriones.</translation></message>
<message><source>Her embryos on &amp;Rank</source><translation>Sus embriones en &amp;Selección</translation></message>
<message><source>&amp;Train again</source><translation>Volver a &amp;entrenar</translation></message>
<message><source>The data has changed since the model was trained.</source><translation>Los datos han cambiado desde que se entrenó el modelo.</translation></message>
<message><source>Type her age</source><translation>Escriba su edad</translation></message>
<message><source>Her AMH, follicle count and earlier retrievals narrow the ranges.</source><translation>Su AMH, su recuento de folículos y sus punciones anteriores estrechan los rangos.</translation></message>
<message><source>Age then</source><translation>Años</translation></message>
<message><source>Usable##embryos</source><translation>Útiles</translation></message>
<message><source>About her</source><translation>Sus datos</translation></message>
<message><source>&amp;Add one</source><translation>Aña&amp;dir una</translation></message>
<message><source>Her own##eggs</source><translation>Propios</translation></message>
<message><source>Donated##eggs</source><translation>Donados</translation></message>
<message><source>Eggs</source><translation>Origen</translation></message>
<message><source>{what}, earlier retrieval {number}</source><translation>{what}, punción anterior {number}</translation></message>
<message><source>Earlier retrievals</source><translation>Punciones anteriores</translation></message>
<message><source>Embryos in view</source><translation>Embriones a la vista</translation></message>
<message><source>Look &amp;back</source><translation>Retro&amp;spectiva</translation></message>
<message><source>Show the embryos in the order that they had before a past transfer was chosen.</source><translation>Muestra los embriones en el orden que tenían antes de elegir una transferencia pasada.</translation></message>
<message><source>Transfer##noun</source><translation>Transferencia</translation></message>
<message><source>All her embryos</source><translation>Todos sus embriones</translation></message>
<message><source>Needs a column of groups: the embryologist, incubator, media lot, or one of your own.</source><translation>Necesita una columna de grupos: el embriólogo, el incubador, el lote de medio o una propia.</translation></message>
<message><source>Over time</source><translation>Evolución</translation></message>
<message><source>CUSUM</source><translation>CUSUM</translation></message>
<message><source>Column of groups</source><translation>Columna de grupos</translation></message>
<message><source>Back to the whole lab</source><translation>Todo el laboratorio</translation></message>
<message><source>Last month</source><translation>El mes pasado</translation></message>
<message><source>Last quarter</source><translation>El trimestre pasado</translation></message>
<message><source>Last year</source><translation>El año pasado</translation></message>
<message><source>This year</source><translation>Este año</translation></message>
<message><source>First day</source><translation>Primer día</translation></message>
<message><source>Last day</source><translation>Último día</translation></message>
<message><source>Length of a period</source><translation>Duración de cada periodo</translation></message>
<message><source>Population</source><translation>Población</translation></message>
<message><source>Reference population</source><translation>Población de referencia</translation></message>
<message><source>{filter}: all</source><translation>{filter}: todo</translation></message>
<message><source>Published values: {first}; {second}. Type 0 for no limit.</source><translation>Valores publicados: {first}; {second}. Escriba 0 para no poner límite.</translation></message>
<message><source>Mark as looked into</source><translation>Marcar como revisado</translation></message>
<message><source>&amp;Save the note</source><translation>&amp;Guardar la nota</translation></message>
<message><source>none##limit</source><translation>ninguno</translation></message>
<message><source>Limits</source><translation>Límites</translation></message>
<message><source>&amp;Save the limits</source><translation>&amp;Guardar los límites</translation></message>
<message><source>Use the &amp;published values</source><translation>Usar los valores &amp;publicados</translation></message>
<message><source>It stays under Lab quality, with your note. Name no patient in it.</source><translation>Seguirá en Calidad lab., con su nota. No nombre en ella a ninguna paciente.</translation></message>
<message><source>&amp;What was found or done</source><translation>&amp;Qué se encontró o se hizo</translation></message>
<message><source>&amp;Remove its notes</source><translation>&amp;Borrar sus notas</translation></message>
<message><source>The cycles behind the figure</source><translation>Los ciclos tras la cifra</translation></message>
<message><source>&amp;Open the cycle</source><translation>&amp;Abrir el ciclo</translation></message>
<message><source>at most</source><translation>como máximo</translation></message>
<message><source>at least</source><translation>como mínimo</translation></message>
<message><source>Close</source><translation>Cerrar</translation></message>
<message><source>Click a figure to list its cycles.</source><translation>Pulse una cifra para ver sus ciclos.</translation></message>
<message><source>Save as PD&amp;F…</source><translation>Guardar como PD&amp;F…</translation></message>
<message><source>Export to E&amp;xcel…</source><translation>Exportar a E&amp;xcel…</translation></message>
<message><source>&amp;Show me</source><translation>M&amp;ostrar</translation></message>
<message><source>Its &amp;cycles</source><translation>Sus &amp;ciclos</translation></message>
<message><source>&amp;Mark as looked into…</source><translation>&amp;Marcar como revisado…</translation></message>
<message><source>&amp;Try again</source><translation>&amp;Reintentar</translation></message>
<message><source>&amp;Limits…</source><translation>&amp;Límites…</translation></message>
<message><source>Findings</source><translation>Hallazgos</translation></message>
<message><source>Save the report</source><translation>Guardar el informe</translation></message>
<message><source>Reference population: 39 or less, own eggs, no PGT.</source><translation>Referencia: hasta 39 años, ovocitos propios, sin PGT.</translation></message>
<message><source>Add a note…</source><translation>Añadir una nota…</translation></message>
<message><source>Mark as looked into…</source><translation>Marcar como revisado…</translation></message>
<message><source>Show me</source><translation>Mostrar</translation></message>
<message><source>Its cycles</source><translation>Sus ciclos</translation></message>
<message><source>The patients changed</source><translation>Cambiaron las pacientes</translation></message>
<message><source>Rows: {count:,}</source><translation>Filas: {count:,}</translation></message>
<message><source>▼ and ▲ mark a period that is outside the limit.</source><translation>▼ y ▲ señalan un periodo que queda fuera del límite.</translation></message>
<message><source>The indicators were not worked out.</source><translation>No se calcularon los indicadores.</translation></message>
<message><source>Working out the indicators…</source><translation>Calculando los indicadores…</translation></message>
<message><source>There are {count} findings; Findings has them all.</source><translation>Hay {count} hallazgos; están todos en Hallazgos.</translation></message>
<message><source>{count:,} missing</source><translation>{count:,} sin anotar</translation></message>
<message><source>The interval allows for the oocytes of one retrieval being alike.</source><translation>El intervalo tiene en cuenta que los ovocitos de una punción se parecen.</translation></message>
<message><source>Limit</source><translation>Límite</translation></message>
<message><source>Competency: what every lab should reach.</source><translation>Competencia: lo que todo laboratorio debería alcanzar.</translation></message>
<message><source>What the best labs reach.</source><translation>Lo que alcanzan los mejores laboratorios.</translation></message>
<message><source>Year</source><translation>Año</translation></message>
<message><source>3 months to {date}</source><translation>3 meses a {date}</translation></message>
<message><source>Look into it</source><translation>Revisarlo</translation></message>
<message><source>{count} findings are open; Lab quality has them all.</source><translation>Hay {count} hallazgos abiertos; están todos en Calidad lab.</translation></message>
<message><source>Use the IDs that your own system will export, so that a later import finds this cycle.</source><translation>Use los ID que exportará su propio sistema, para que una importación posterior encuentre este ciclo.</translation></message>
<message><source>Edit &amp;grades</source><translation>Editar morfolo&amp;gía</translation></message>
<message><source>&amp;Export…</source><translation>&amp;Exportar…</translation></message>
<message><source>&amp;Record the decision…</source><translation>&amp;Registrar la decisión…</translation></message>
<message><source>This lab transfers at most {embryos}. Untick one first.</source><translation>Este laboratorio transfiere como máximo {embryos}. Desmarque uno primero.</translation></message>
<message><source>&amp;Cycle ID</source><translation>ID de &amp;ciclo</translation></message>
<message><source>&amp;Patient ID</source><translation>ID de &amp;paciente</translation></message>
<message><source>Nothing was recorded, as a grade was still being entered. Check it and the order.</source><translation>No se registró nada, porque aún se estaba introduciendo un dato. Revíselo, y también el orden.</translation></message>
<message><source>&amp;Train a model</source><translation>&amp;Entrenar un modelo</translation></message>
<message><source>&amp;New cycle…</source><translation>&amp;Nuevo ciclo…</translation></message>
<message><source>&amp;Plan…</source><translation>Progra&amp;mar…</translation></message>
<message><source>Its &amp;sheet</source><translation>Su &amp;hoja</translation></message>
<message><source>&amp;Mark the rest…</source><translation>&amp;Marcar el resto…</translation></message>
<message><source>Her &amp;outlook</source><translation>Su pr&amp;onóstico</translation></message>
<message><source>Evidence</source><translation>Evidencia</translation></message>
<message><source>Type in a &amp;cycle…</source><translation>Escribir un &amp;ciclo…</translation></message>
<message><source>The data has changed since.</source><translation>Los datos han cambiado desde entonces.</translation></message>
<message><source>Press New cycle to type in today's embryos.</source><translation>Pulse Nuevo ciclo para introducir los embriones de hoy.</translation></message>
<message><source>{embryo} did not survive…</source><translation>El {embryo} no sobrevivió…</translation></message>
<message><source>Close the &amp;grades</source><translation>Cerrar morfolo&amp;gía</translation></message>
<message><source>A code, never a name</source><translation>Un código, nunca un nombre</translation></message>
<message><source>Export to Excel</source><translation>Exportar a Excel</translation></message>
<message><source>&amp;Lab settings…</source><translation>Ajustes del &amp;laboratorio…</translation></message>
<message><source>Ranking of cycle {cycle_id}</source><translation>Orden del ciclo {cycle_id}</translation></message>
<message><source>New cycle</source><translation>Nuevo ciclo</translation></message>
<message><source>C&amp;reate</source><translation>C&amp;rear</translation></message>
<message><source>Transfer</source><translation>Transferencia</translation></message>
<message><source>Choice##of embryo</source><translation>Elección</translation></message>
<message><source>State</source><translation>Situación</translation></message>
<message><source>Awaited##results</source><translation>Pendientes</translation></message>
<message><source>Waiting for##a time</source><translation>Desde hace</translation></message>
<message><source>Ready##transfer</source><translation>Lista</translation></message>
<message><source>Not graded yet</source><translation>Sin valorar</translation></message>
<message><source>Recorded##transfer</source><translation>Registrada</translation></message>
<message><source>Booked##embryo</source><translation>Reservado</translation></message>
<message><source>Booked, not available</source><translation>Reservado, no disponible</translation></message>
<message><source>PGT awaited</source><translation>PGT pendiente</translation></message>
<message><source>Mosaic</source><translation>Mosaico</translation></message>
<message><source>Aneuploid</source><translation>Aneuploide</translation></message>
<message><source>No date yet</source><translation>Sin fecha</translation></message>
<message><source>Fresh, day {day}</source><translation>En fresco, D+{day}</translation></message>
<message><source>Fresh, now day {day}</source><translation>En fresco, hoy D+{day}</translation></message>
<message><source>Euploid</source><translation>Euploide</translation></message>
<message><source>Now barred</source><translation>Ahora excluido</translation></message>
<message><source>Decided by {name}</source><translation>Decidida por {name}</translation></message>
<message><source>The outcomes contradict each other in {transfers}.</source><translation>Hay resultados contradictorios en {transfers}.</translation></message>
<message><source>Warnings</source><translation>Avisos</translation></message>
<message><source>Transfers today and to come</source><translation>Transferencias de hoy y próximas</translation></message>
<message><source>None is planned. To plan one, find the patient on Rank.</source><translation>No hay ninguna programada. Para programar una, busque a la paciente en Selección.</translation></message>
<message><source>Outcomes due</source><translation>Resultados por anotar</translation></message>
<message><source>No outcome is due.</source><translation>No hay resultados por anotar.</translation></message>
<message><source>PGT results awaited</source><translation>Resultados de PGT pendientes</translation></message>
<message><source>No result is awaited.</source><translation>No hay resultados pendientes.</translation></message>
<message><source>Needs attention</source><translation>Requiere atención</translation></message>
<message><source>Nothing needs attention.</source><translation>Nada requiere atención.</translation></message>
<message><source>{count:,} earlier plans have not been recorded either.</source><translation>Tampoco se han registrado otras {count:,} programadas antes.</translation></message>
<message><source>No backup of your own is known on this computer.</source><translation>En este equipo no consta ninguna copia de seguridad hecha por usted.</translation></message>
<message><source>In the demo it is always this day.</source><translation>En la demostración siempre es este día.</translation></message>
<message><source>&amp;Import…</source><translation>&amp;Importar…</translation></message>
<message><source>Open Outcomes</source><translation>Ver todos</translation></message>
<message><source>All {count:,}##outcomes</source><translation>Ver los {count:,}</translation></message>
<message><source>Due##outcome</source><translation>Pendiente</translation></message>
<message><source>A transfer in cycle {cycle_id} was planned for {date}, and has not been recorded.</source><translation>La transferencia del ciclo {cycle_id} estaba programada para el {date} y no se ha registrado.</translation></message>
<message><source>Open the cycle</source><translation>Abrir el ciclo</translation></message>
<message><source>Correct them</source><translation>Corregirlos</translation></message>
<message><source>The last backup was {time} ago.</source><translation>La última copia de seguridad es de hace {time}.</translation></message>
<message><source>&amp;Back up…</source><translation>Hacer &amp;copia…</translation></message>
<message><source>Open the decision</source><translation>Abrir la decisión</translation></message>
<message><source>Open the latest</source><translation>Abrir la última</translation></message>
<message><source>Re&amp;train</source><translation>&amp;Reentrenar</translation></message>
<message><source>Enter</source><translation>Anotar</translation></message>
<message><source>Chances of each option</source><translation>Probabilidades de cada opción</translation></message>
<message><source>Double-click one to look back at it.</source><translation>Haga doble clic en una para verla como estaba.</translation></message>
<message><source>The chances of a pregnancy and of twins need a model.</source><translation>Las probabilidades de gestación y de gemelos necesitan un modelo.</translation></message>
<message><source>All her transfers</source><translation>Todas sus transferencias</translation></message>
<message><source>No earlier transfer</source><translation>Sin transferencias anteriores</translation></message>
<message><source>With its {interval}.</source><translation>Con su {interval}.</translation></message>
<message><source>Tick a second embryo to see the risk of twins.</source><translation>Marque un segundo embrión para ver el riesgo de gemelos.</translation></message>
<message><source>Tick the embryos to transfer.</source><translation>Marque los embriones que va a transferir.</translation></message>
<message><source>Transfer {embryos} in cycle {cycle_id}</source><translation>Transferir {embryos} en el ciclo {cycle_id}</translation></message>
<message><source>The record keeps the grades, the model and the order as they are now, and cannot be edited.</source><translation>El registro conserva las categorías, el modelo y el orden tal como están ahora, y no se puede editar.</translation></message>
<message><source>Record that embryo {embryo} of cycle {cycle_id} did not survive warming?</source><translation>¿Registrar que el embrión {embryo} del ciclo {cycle_id} no sobrevivió a la desvitrificación?</translation></message>
<message><source>It did not survive</source><translation>No sobrevivió</translation></message>
<message><source>The decision is withdrawn, so that you can record the next.</source><translation>La decisión se retira, para que pueda registrar la siguiente.</translation></message>
<message><source>Save them so</source><translation>Guardarlos así</translation></message>
<message><source>Nothing was saved.</source><translation>No se ha guardado nada.</translation></message>
<message><source>Why {this} beside {other}?</source><translation>¿Por qué {this} junto a {other}?</translation></message>
<message><source>Why {embryo_id}?</source><translation>¿Por qué {embryo_id}?</translation></message>
<message><source>Why {this} before {other}?</source><translation>¿Por qué {this} antes que {other}?</translation></message>
<message><source>Why {this} after {other}?</source><translation>¿Por qué {this} después de {other}?</translation></message>
<message><source>an average embryo</source><translation>un embrión medio</translation></message>
<message><source>Given the model's uncertainty, it is {share} likely to be the best of them.</source><translation>Dada la incertidumbre del modelo, la probabilidad de que sea el mejor de ellos es del {share}.</translation></message>
<message><source>Compare &amp;with</source><translation>Com&amp;parar con</translation></message>
<message><source>Why</source><translation>Por qué</translation></message>
<message><source>Click an embryo to see why it has its place.</source><translation>Haga clic en un embrión para ver por qué ocupa su puesto.</translation></message>
<message><source>embryo {embryo_id}</source><translation>el embrión {embryo_id}</translation></message>
<message><source>The patient's ID or, where the data has none, the one that stands for it:</source><translation>El ID de la paciente o, si los datos no lo tienen, el que haga sus veces:</translation></message>
<message><source>Erase "{patient}" for good, with {what}?</source><translation>¿Borrar definitivamente a «{patient}», con {what}?</translation></message>
<message><source>This also ends Undo, and deletes this study's stored evidence, the automatic backups and the other copies that were made automatically beside the workspace. A new automatic backup follows. Reports, spreadsheets, and your own backups outside the data folder are not changed.</source><translation>Ya no se podrá deshacer, y se eliminan la evidencia guardada de este estudio, las copias de seguridad automáticas y las demás copias que se hicieron automáticamente junto al espacio de trabajo. Después se hace una nueva copia de seguridad automática. No se modifican los informes, las hojas de cálculo ni las copias de seguridad suyas que estén fuera de la carpeta de datos.</translation></message>
<message><source>The same ID is also in: {places}. If that is the same person, erase the ID there too.</source><translation>El mismo ID está también en: {places}. Si es la misma persona, bórrelo también allí.</translation></message>
<message><source>Erased {erased}.</source><translation>Se ha borrado: {erased}.</translation></message>
<message><source>Finding the patient</source><translation>Buscando a la paciente</translation></message>
<message><source>The patient is also erased from these backups: {names}.</source><translation>La paciente también se borra de estas copias de seguridad: {names}.</translation></message>
<message><source>Erase</source><translation>Borrar</translation></message>
<message><source>Erase a patient</source><translation>Borrar una paciente</translation></message>
<message><source>Erasing</source><translation>Borrando</translation></message>
<message><source>The last step was not completed, and your saved data is as it was.</source><translation>El último paso no se completó, y sus datos guardados siguen como estaban.</translation></message>
<message><source>The log holds no patient data, and can be sent to whoever supports you:</source><translation>El registro de errores no contiene datos de pacientes y se puede enviar a su servicio técnico:</translation></message>
<message><source>There is not enough memory for that.</source><translation>No hay memoria suficiente para eso.</translation></message>
<message><source>ReproDesk has a fault.</source><translation>ReproDesk ha tenido un fallo.</translation></message>
<message><source>Unexpected error</source><translation>Error inesperado</translation></message>
<message><source>Cells as read</source><translation>Celdas leídas</translation></message>
<message><source>Each cell, then → what it was read as. Double-click one to correct it; your file is not changed.</source><translation>Cada celda y, tras →, cómo se leyó. Haga doble clic para corregirla; su archivo no cambia.</translation></message>
<message><source>&amp;Leave the selected rows out</source><translation>&amp;Excluir las filas elegidas</translation></message>
<message><source>&amp;Put them back</source><translation>&amp;Reincorporarlas</translation></message>
<message><source>This row is not used.</source><translation>Esta fila no se usa.</translation></message>
<message><source>You corrected this cell.</source><translation>Usted corrigió esta celda.</translation></message>
<message><source>Its header or its cells suggest {label}. Click to read it so.</source><translation>Su encabezado o sus celdas sugieren {label}. Haga clic para leerla así.</translation></message>
<message><source>Column in your file</source><translation>Columna de su archivo</translation></message>
<message><source>Read as</source><translation>Se lee como</translation></message>
<message><source>Proposed</source><translation>Propuesta</translation></message>
<message><source>Some of its cells</source><translation>Algunas de sus celdas</translation></message>
<message><source>Understood as</source><translation>Se entienden como</translation></message>
<message><source>Accept: {label}</source><translation>Aceptar: {label}</translation></message>
<message><source>Columns</source><translation>Columnas</translation></message>
<message><source>U&amp;se this sheet</source><translation>&amp;Usar esta hoja</translation></message>
<message><source>Click a field and type to search. Ignored columns, such as names, are stored nowhere.</source><translation>Pulse un campo y escriba para buscar. Las columnas ignoradas, como los nombres, no se guardan.</translation></message>
<message><source>&amp;Header row</source><translation>&amp;Fila de encabezado</translation></message>
<message><source>A&amp;ccept {proposals}</source><translation>A&amp;ceptar {proposals}</translation></message>
<message><source>proposal</source><translation>propuesta</translation></message>
<message><source>proposals</source><translation>propuestas</translation></message>
<message><source>Another cycle feature</source><translation>Otra variable del ciclo</translation></message>
<message><source>Another embryo feature</source><translation>Otra variable del embrión</translation></message>
<message><source>Another transfer feature</source><translation>Otra variable de la transferencia</translation></message>
<message><source>Another feature</source><translation>Otra variable</translation></message>
<message><source>Another covariate</source><translation>Otra covariable</translation></message>
<message><source>Patient and retrieval</source><translation>Paciente y punción</translation></message>
<message><source>Transfer and outcome</source><translation>Transferencia y resultado</translation></message>
<message><source>Sample##a level</source><translation>Muestra</translation></message>
<message><source>Ignore</source><translation>Ignorar</translation></message>
<message><source>{label} accepts {accepted}. If your file uses codes, say what each one means.</source><translation>{label} admite: {accepted}. Si su archivo usa códigos, indique qué significa cada uno.</translation></message>
<message><source>In your file</source><translation>En su archivo</translation></message>
<message><source>Rows</source><translation>Filas</translation></message>
<message><source>Means</source><translation>Significa</translation></message>
<message><source>Values are read as numbers, so only the words in this column are listed.</source><translation>Los valores se leen como números, así que solo se muestran las palabras de esta columna.</translation></message>
<message><source>Confirm what each outcome means: the model learns from this. Click a meaning to change it.</source><translation>Confirme qué significa cada resultado: el modelo aprende de ello. Haga clic en un significado para cambiarlo.</translation></message>
<message><source>✖ Not understood</source><translation>✖ No se entiende</translation></message>
<message><source>Meanings</source><translation>Significados</translation></message>
<message><source>Another code also means {meaning}</source><translation>Otro código también significa {meaning}</translation></message>
<message><source>As you said</source><translation>Como usted indicó</translation></message>
<message><source>No column of this sheet is read as a word or a number.</source><translation>Ninguna columna de esta hoja se lee como palabra o número.</translation></message>
<message><source>notes</source><translation>notas</translation></message>
<message><source>Note:</source><translation>Nota:</translation></message>
<message><source>Problems and notes</source><translation>Problemas y notas</translation></message>
<message><source>{problems}, and {notes}</source><translation>{problems} y {notes}</translation></message>
<message><source>Click a line to go to its cell.</source><translation>Haga clic en una línea para ir a su celda.</translation></message>
<message><source>{problems} to settle</source><translation>{problems} por resolver</translation></message>
<message><source>warning</source><translation>aviso</translation></message>
<message><source>warnings</source><translation>avisos</translation></message>
<message><source>problem</source><translation>problema</translation></message>
<message><source>problems</source><translation>problemas</translation></message>
<message><source>No problems</source><translation>Ningún problema</translation></message>
<message><source>Read {columns} as proposed</source><translation>Leer {columns} según la propuesta</translation></message>
<message><source>Treat {cells} as not recorded</source><translation>Tratar {cells} como «no consta»</translation></message>
<message><source>Read "{word}" as</source><translation>Leer "{word}" como</translation></message>
<message><source>row {row}</source><translation>fila {row}</translation></message>
<message><source>Leave {rows} out</source><translation>Excluir {rows}</translation></message>
<message><source>Go to the cell</source><translation>Ir a la celda</translation></message>
<message><source>Give each of the {count:,} values a meaning</source><translation>Dar un significado a cada uno de los {count:,} valores</translation></message>
<message><source>Answer</source><translation>Respuesta</translation></message>
<message><source>Apply</source><translation>Aplicar</translation></message>
<message><source>Settle this under Columns: change how a column is read, or leave the sheet out.</source><translation>Resuélvalo en Columnas: cambie cómo se lee una columna o excluya la hoja.</translation></message>
<message><source>Ignore this column</source><translation>Ignorar esta columna</translation></message>
<message><source>IDs that differ from the workspace's are not matched. A result, an exclusion or a hold that only the workspace has is not carried over to them.</source><translation>Los ID distintos de los del espacio de trabajo no se emparejan. No heredan ningún resultado, exclusión ni espera que solo conste en el espacio de trabajo.</translation></message>
<message><source>Ready to import {summary}.</source><translation>Todo listo para importar {summary}.</translation></message>
<message><source>Update the workspace by &amp;ID</source><translation>Actualizar el espacio de trabajo por &amp;ID</translation></message>
<message><source>Values that will change</source><translation>Valores que cambiarán</translation></message>
<message><source>To settle</source><translation>Por resolver</translation></message>
<message><source>What was understood</source><translation>Lo que se ha entendido</translation></message>
<message><source>These files cannot replace the workspace's data.</source><translation>Estos archivos no pueden sustituir los datos del espacio de trabajo.</translation></message>
<message><source>These files cannot update the workspace.</source><translation>Estos archivos no pueden actualizar el espacio de trabajo.</translation></message>
<message><source>Say what is to become of these embryos. An older export would lift their exclusions by mistake.</source><translation>Indique qué debe pasar con estos embriones. Una exportación antigua levantaría sus exclusiones por error.</translation></message>
<message><source>Ready to test the model on {summary}. Nothing is imported.</source><translation>Listo para probar el modelo con {summary}. No se importa nada.</translation></message>
<message><source>Only these files and your entries by hand will remain. You can undo this on the Data page.</source><translation>Solo quedarán estos archivos y lo introducido a mano. Puede deshacerlo en la página Datos.</translation></message>
<message><source>What will change</source><translation>Lo que cambiará</translation></message>
<message><source>&amp;Replace the workspace's {summary}</source><translation>&amp;Reemplazar lo que hay: {summary}</translation></message>
<message><source>{count:,} more, listed under Columns</source><translation>{count:,} más, en la pestaña Columnas</translation></message>
<message><source>Check##a warning</source><translation>Revisar</translation></message>
<message><source>Choose one by one</source><translation>Elegir una a una</translation></message>
<message><source>These are not read unless you accept them. A proposal can be wrong, so check each.</source><translation>No se leen a menos que las acepte. Una propuesta puede ser errónea: revise cada una.</translation></message>
<message><source>Columns that were not recognised</source><translation>Columnas no reconocidas</translation></message>
<message><source>not understood</source><translation>no se entiende</translation></message>
<message><source>{rows} read: {parts}.</source><translation>Lectura de {rows}: {parts}.</translation></message>
<message><source>Columns read: {read:,} of {total:,}.</source><translation>Columnas leídas: {read:,} de {total:,}.</translation></message>
<message><source>{count:,} not used ({reason})</source><translation>{count:,} sin usar ({reason})</translation></message>
<message><source>{count:,} used</source><translation>{count:,} en uso</translation></message>
<message><source>Change the meanings of {header}</source><translation>Cambiar los significados de {header}</translation></message>
<message><source>What your outcome words mean</source><translation>Qué significan sus resultados</translation></message>
<message><source>What was read</source><translation>Lo que se ha leído</translation></message>
<message><source>Change</source><translation>Cambiar</translation></message>
<message><source>"{word}"</source><translation>«{word}»</translation></message>
<message><source>{things} by outcome</source><translation>{things} por resultado</translation></message>
<message><source>New words</source><translation>Términos nuevos</translation></message>
<message><source>I&amp;mport</source><translation>I&amp;mportar</translation></message>
<message><source>Reading</source><translation>Leyendo</translation></message>
<message><source>Import</source><translation>Importar</translation></message>
<message><source>Steps</source><translation>Pasos</translation></message>
<message><source>Summary##of an import</source><translation>Resumen</translation></message>
<message><source>Cells</source><translation>Celdas</translation></message>
<message><source>Add a file</source><translation>Añadir un archivo</translation></message>
<message><source>&amp;Add a file…</source><translation>&amp;Añadir un archivo…</translation></message>
<message><source>&amp;Back to the summary</source><translation>&amp;Volver al resumen</translation></message>
<message><source>Discard your corrections to this import?</source><translation>¿Descartar sus correcciones de esta importación?</translation></message>
<message><source>Discard</source><translation>Descartar</translation></message>
<message><source>Sh&amp;eet</source><translation>&amp;Hoja</translation></message>
<message><source>Imported {summary}.</source><translation>Se ha importado: {summary}.</translation></message>
<message><source>&amp;Keep them excluded or on hold</source><translation>&amp;Mantenerlos excluidos o en espera</translation></message>
<message><source>&amp;Lift these: the workspace is wrong about them</source><translation>&amp;Levantarlas: el espacio de trabajo está equivocado</translation></message>
<message><source>This would lift the exclusion or the hold on these embryos ({count:,}).</source><translation>Esto levantaría la exclusión o la espera de estos embriones ({count:,}).</translation></message>
<message><source>Undo the import</source><translation>Deshacer la importación</translation></message>
<message><source>No workspace is open</source><translation>No hay ningún espacio de trabajo abierto</translation></message>
<message><source>A workspace is the one file that holds your data and models.</source><translation>Un espacio de trabajo es el único archivo que guarda sus datos y modelos.</translation></message>
<message><source>Dismiss</source><translation>Ocultar</translation></message>
<message><source>Leave the demo</source><translation>Salir de la demo</translation></message>
<message><source>Nothing matches "{text}".</source><translation>Nada coincide con «{text}».</translation></message>
<message><source>Open a workspace…</source><translation>Abrir un espacio de trabajo…</translation></message>
<message><source>Restore a backup…</source><translation>Restaurar una copia…</translation></message>
<message><source>New workspace…</source><translation>Nuevo espacio de trabajo…</translation></message>
<message><source>Demo: all the data here is simulated, and not for clinical use.</source><translation>Demo: todos estos datos son simulados y no son aptos para uso clínico.</translation></message>
<message><source>Opening your workspace…</source><translation>Abriendo su espacio de trabajo…</translation></message>
<message><source>ReproDesk manual</source><translation>Manual de ReproDesk</translation></message>
<message><source>Manual</source><translation>Manual</translation></message>
<message><source>&amp;Back</source><translation>A&amp;trás</translation></message>
<message><source>&amp;Contents</source><translation>Í&amp;ndice</translation></message>
<message><source>It never uses the network. Your data is in {path}.</source><translation>Nunca usa la red. Sus datos están en {path}.</translation></message>
<message><source>&amp;File</source><translation>&amp;Archivo</translation></message>
<message><source>&amp;Import a spreadsheet…</source><translation>&amp;Importar una hoja de cálculo…</translation></message>
<message><source>Save a blank &amp;template…</source><translation>Guardar una &amp;plantilla…</translation></message>
<message><source>E&amp;xport all data…</source><translation>E&amp;xportar todos los datos…</translation></message>
<message><source>Try with &amp;demo data</source><translation>Probar con datos de &amp;demo</translation></message>
<message><source>&amp;New workspace…</source><translation>&amp;Nuevo espacio de trabajo…</translation></message>
<message><source>&amp;Open a workspace…</source><translation>&amp;Abrir un espacio de trabajo…</translation></message>
<message><source>R&amp;ecent workspaces</source><translation>&amp;Espacios de trabajo recientes</translation></message>
<message><source>&amp;Back up the workspace…</source><translation>Hacer &amp;copia de seguridad…</translation></message>
<message><source>&amp;Restore a backup…</source><translation>&amp;Restaurar una copia de seguridad…</translation></message>
<message><source>Er&amp;ase a patient…</source><translation>&amp;Borrar una paciente…</translation></message>
<message><source>&amp;Quit</source><translation>&amp;Salir</translation></message>
<message><source>&amp;View</source><translation>&amp;Ver</translation></message>
<message><source>&amp;Help</source><translation>A&amp;yuda</translation></message>
<message><source>&amp;Manual</source><translation>&amp;Manual</translation></message>
<message><source>&amp;About ReproDesk</source><translation>&amp;Acerca de ReproDesk</translation></message>
<message><source>&amp;Change the name…</source><translation>&amp;Cambiar el nombre…</translation></message>
<message><source>About ReproDesk</source><translation>Acerca de ReproDesk</translation></message>
<message><source>Lan&amp;guage</source><translation>&amp;Idioma</translation></message>
<message><source>Typing as: {name}</source><translation>Usuario: {name}</translation></message>
<message><source>The language will change when you next start ReproDesk.</source><translation>El idioma cambiará la próxima vez que inicie ReproDesk.</translation></message>
<message><source>Follow the &amp;system</source><translation>Según el &amp;sistema</translation></message>
<message><source>Spanish is model-translated</source><translation>El español está traducido por un modelo de lenguaje</translation></message>
<message><source>Microbiome</source><translation>Microbioma</translation></message>
<message><source>Find out whether the microbiome tells cases from controls</source><translation>Averigüe si el microbioma distingue casos de controles</translation></message>
<message><source>Start with a table of taxa and each patient's diagnosis: one spreadsheet, or your pipeline's own files (QIIME 2, BIOM, MetaPhlAn or mothur) with their metadata. Nothing leaves this computer.</source><translation>Empiece con una tabla de taxones y el diagnóstico de cada paciente: una hoja de cálculo, o los archivos de su pipeline (QIIME 2, BIOM, MetaPhlAn o mothur) con sus metadatos. Nada sale de este ordenador.</translation></message>
<message><source>Score##page</source><translation>Puntuar</translation></message>
<message><source>The patient's ID or, where the data has none, the sample's:</source><translation>El ID de la paciente o, si los datos no lo tienen, el de la muestra:</translation></message>
<message><source>The sites to compare were saved. Train to use them.</source><translation>Se guardaron las zonas que comparar. Entrene para usarlas.</translation></message>
<message><source>&amp;Sites…</source><translation>&amp;Zonas…</translation></message>
<message><source>&amp;Quality</source><translation>&amp;Calidad</translation></message>
<message><source>Recorded as</source><translation>Consta como</translation></message>
<message><source>The diagnosis in the data.</source><translation>El diagnóstico que figura en los datos.</translation></message>
<message><source>What stands behind the score, or why there is none.</source><translation>Qué respalda la puntuación, o por qué no la hay.</translation></message>
<message><source>&amp;Import new patients…</source><translation>&amp;Importar pacientes…</translation></message>
<message><source>&amp;Export to Excel…</source><translation>&amp;Exportar a Excel…</translation></message>
<message><source>Patients and their chances</source><translation>Pacientes y sus probabilidades</translation></message>
<message><source>Export &amp;all patients…</source><translation>Exportar &amp;todas…</translation></message>
<message><source>Chance of {diagnosis}</source><translation>Probabilidad de {diagnosis}</translation></message>
<message><source>How many in 100 have the diagnosis, among patients who are tested as these are.</source><translation>Cuántas de cada 100 tienen el diagnóstico, entre las pacientes a las que se hace la prueba como a estas.</translation></message>
<message><source>No score. {reason}</source><translation>Sin puntuación. {reason}</translation></message>
<message><source>No patient can be scored</source><translation>No se puede puntuar a ninguna paciente</translation></message>
<message><source>Microbiome score of {patient}</source><translation>Puntuación del microbioma de {patient}</translation></message>
<message><source>Preva&amp;lence</source><translation>Preva&amp;lencia</translation></message>
<message><source>Sites</source><translation>Zonas</translation></message>
<message><source>The fewer sites are compared, the less the verdict has to allow for luck. Choose them before you see any result: picking the best one afterwards makes the verdict worthless.</source><translation>Cuantas menos zonas se comparen, menos tiene que corregir el veredicto por el azar. Elíjalas antes de ver ningún resultado: escoger la mejor después invalida el veredicto.</translation></message>
<message><source>&amp;Compare</source><translation>&amp;Comparar</translation></message>
<message><source>&amp;Name</source><translation>&amp;Nombre</translation></message>
<message><source>&amp;Add</source><translation>Aña&amp;dir</translation></message>
<message><source>&amp;Merge sites of your own</source><translation>Co&amp;mbinar zonas</translation></message>
<message><source>Tick two sites or more to merge.</source><translation>Marque dos zonas o más para combinarlas.</translation></message>
<message><source>Tick at least one site to compare.</source><translation>Marque al menos una zona para comparar.</translation></message>
<message><source>{name} was no longer in the data folder, so this is a new, empty one. To get your data back, restore a backup from the File menu.</source><translation>{name} ya no estaba en la carpeta de datos, así que este es uno nuevo y vacío. Para recuperar sus datos, restaure una copia de seguridad desde el menú Archivo.</translation></message>
<message><source>This window still shows {name}.</source><translation>Esta ventana sigue mostrando {name}.</translation></message>
<message><source>Restoring</source><translation>Restaurando</translation></message>
<message><source>Opening {name}</source><translation>Abriendo {name}</translation></message>
<message><source>Restored {name}.</source><translation>Se ha restaurado {name}.</translation></message>
<message><source>&amp;Undo the last import</source><translation>&amp;Deshacer importación</translation></message>
<message><source>&amp;Erase a patient…</source><translation>&amp;Borrar paciente…</translation></message>
<message><source>Views of the data</source><translation>Vistas de los datos</translation></message>
<message><source>&amp;Overview</source><translation>&amp;Resumen</translation></message>
<message><source>&amp;Rows</source><translation>&amp;Filas</translation></message>
<message><source>&amp;Columns</source><translation>&amp;Columnas</translation></message>
<message><source>Put the data back as it was before the last import?</source><translation>¿Dejar los datos como estaban antes de la última importación?</translation></message>
<message><source>Undoing</source><translation>Deshaciendo</translation></message>
<message><source>{summary}, simulated</source><translation>{summary} (simulación)</translation></message>
<message><source>The last import was undone.</source><translation>Se ha deshecho la última importación.</translation></message>
<message><source>Recorded</source><translation>Constan</translation></message>
<message><source>% missing</source><translation>%</translation></message>
<message><source>Missing values by column</source><translation>Valores que faltan por columna</translation></message>
<message><source>What is missing</source><translation>Lo que falta</translation></message>
<message><source>Counts by outcome</source><translation>Recuentos por resultado</translation></message>
<message><source>Overview##of the data</source><translation>Resumen</translation></message>
<message><source>Affects the model</source><translation>Afecta al modelo</translation></message>
<message><source>Columns shows how complete each column is.</source><translation>La pestaña Columnas muestra lo completa que está cada una.</translation></message>
<message><source>✓ No gaps found</source><translation>✓ No se han encontrado carencias</translation></message>
<message><source>Histor&amp;y…</source><translation>Cam&amp;bios…</translation></message>
<message><source>Use the file's v&amp;alue</source><translation>Usar el val&amp;or del archivo</translation></message>
<message><source>Undo the &amp;correction</source><translation>Deshacer la &amp;corrección</translation></message>
<message><source>Double-click a cell to correct it. {mark} marks what was typed.</source><translation>Haga doble clic en una celda para corregirla. {mark} marca lo escrito a mano.</translation></message>
<message><source>any column</source><translation>cualquier columna</translation></message>
<message><source>{shown:,} of {rows}</source><translation>{shown:,} de {rows}</translation></message>
<message><source>An ID, a word or a number</source><translation>Un ID, una palabra o un número</translation></message>
<message><source>Fi&amp;lter</source><translation>Fi&amp;ltrar</translation></message>
<message><source>i&amp;n</source><translation>e&amp;n</translation></message>
<message><source>The data</source><translation>Los datos</translation></message>
<message><source>Typed by {who}. Press History for more.</source><translation>Escrito por {who}. Pulse Cambios para ver más.</translation></message>
<message><source>Typed by hand.</source><translation>Escrito a mano.</translation></message>
<message><source>A check trains it again without some of the patients, and tests it on those.</source><translation>La validación lo vuelve a entrenar sin algunas pacientes y lo prueba con ellas.</translation></message>
<message><source>&amp;Check the model</source><translation>Va&amp;lidar el modelo</translation></message>
<message><source>{title} evidence {date}</source><translation>{title} evidencia {date}</translation></message>
<message><source>&amp;Model</source><translation>&amp;Modelo</translation></message>
<message><source>This model has not been checked.</source><translation>Este modelo no se ha validado.</translation></message>
<message><source>The data has changed since this model was trained.</source><translation>Los datos han cambiado desde que se entrenó este modelo.</translation></message>
<message><source>&amp;Train again and check</source><translation>&amp;Reentrenar y validar</translation></message>
<message><source>{model} In use.</source><translation>{model} En uso.</translation></message>
<message><source>&amp;Run the experiments</source><translation>E&amp;jecutar los experimentos</translation></message>
<message><source>&amp;Setting</source><translation>&amp;Nivel</translation></message>
<message><source>Experiments</source><translation>Experimentos</translation></message>
<message><source>Running. If you cancel, it resumes from there.</source><translation>En curso. Si cancela, se reanudará desde ahí.</translation></message>
<message><source>Estimating…</source><translation>Estimando…</translation></message>
<message><source>{trials} to run, in {duration}.</source><translation>Por ejecutar: {trials}, en {duration}.</translation></message>
<message><source>Finished.</source><translation>Terminado.</translation></message>
<message><source>trial</source><translation>prueba</translation></message>
<message><source>trials</source><translation>pruebas</translation></message>
<message><source>History</source><translation>Registro de cambios</translation></message>
<message><source>Nothing has been typed here. The value is as it was imported.</source><translation>Aquí no se ha escrito nada. El valor es el que se importó.</translation></message>
<message><source>All that was typed here, the newest first.</source><translation>Todo lo escrito aquí, empezando por lo más reciente.</translation></message>
<message><source>As the paper describes it, learning from your data alone. It is here for comparison.</source><translation>Tal como lo describe el artículo, aprendiendo solo de sus datos. Está aquí para comparar.</translation></message>
<message><source>It learns from combinations of findings, which takes many scans.</source><translation>Aprende de combinaciones de hallazgos, lo que requiere muchas ecografías.</translation></message>
<message><source>It tries a formula and a set of rules, and uses whichever predicts your scans better, or both.</source><translation>Prueba una fórmula y un conjunto de reglas, y usa lo que mejor predice sus ecografías, o ambos.</translation></message>
<message><source>One formula, in which each finding raises or lowers the chance.</source><translation>Una sola fórmula, en la que cada hallazgo sube o baja la probabilidad.</translation></message>
<message><source>{meaning} Blanks are filled in first.</source><translation>{meaning} Antes se rellenan los datos en blanco.</translation></message>
<message><source>{meaning} It uses everything that you record.</source><translation>{meaning} Usa todo lo que usted registra.</translation></message>
<message><source>It starts from what is known in embryology, such as that grade A does better than grade C, and moves from that only as far as your own outcomes show. With few transfers it stays close to the grade.</source><translation>Parte de lo que se sabe en embriología, como que la categoría A da mejor resultado que la C, y solo se aparta de ello en la medida en que lo muestran sus propios resultados. Con pocas transferencias se mantiene cerca de la clasificación morfológica.</translation></message>
<message><source>It tries each body site in several ways, and keeps the best, allowing for luck.</source><translation>Prueba cada zona de varias maneras y se queda con la mejor, teniendo en cuenta el azar.</translation></message>
<message><source>One formula, in which each taxon raises or lowers the chance a little.</source><translation>Una sola fórmula, en la que cada taxón sube o baja un poco la probabilidad.</translation></message>
<message><source>It learns from combinations of taxa, which takes more patients.</source><translation>Aprende de combinaciones de taxones, lo que requiere más pacientes.</translation></message>
<message><source>Train a model</source><translation>Entrenar un modelo</translation></message>
<message><source>See the e&amp;vidence</source><translation>Ver la evi&amp;dencia</translation></message>
<message><source>No model is in use</source><translation>Ningún modelo en uso</translation></message>
<message><source>Learned from {size} on {date}.</source><translation>Aprendió de {size} el {date}.</translation></message>
<message><source>The last model failed its check, and was not put in use.</source><translation>El último modelo no superó la comprobación y no se puso en uso.</translation></message>
<message><source>Press Train to learn from {summary}.</source><translation>Pulse Entrenar para aprender de {summary}.</translation></message>
<message><source>Your data has changed since. Press Train to bring it up to date.</source><translation>Sus datos han cambiado desde entonces. Pulse Entrenar para ponerlo al día.</translation></message>
<message><source>Import a spreadsheet to train on, or load a model from a file.</source><translation>Importe una hoja de cálculo con la que entrenar, o cargue un modelo de un archivo.</translation></message>
<message><source>In use, but out of date</source><translation>En uso, pero desactualizado</translation></message>
<message><source>✓ In use</source><translation>✓ En uso</translation></message>
<message><source>In use, against its check</source><translation>En uso, pese a su comprobación</translation></message>
<message><source>ReproDesk model</source><translation>Modelo de ReproDesk</translation></message>
<message><source>State##of a model</source><translation>Vigencia</translation></message>
<message><source>Models</source><translation>Modelos</translation></message>
<message><source>&amp;Use this model</source><translation>&amp;Usar este modelo</translation></message>
<message><source>&amp;Save to a file…</source><translation>&amp;Guardar en un archivo…</translation></message>
<message><source>&amp;Remove</source><translation>&amp;Quitar</translation></message>
<message><source>Test on &amp;other data…</source><translation>Probar con &amp;otros datos…</translation></message>
<message><source>About the model</source><translation>Acerca del modelo</translation></message>
<message><source>Trained models are listed here, and kept when you close ReproDesk.</source><translation>Aquí aparecen los modelos entrenados, que se conservan al cerrar ReproDesk.</translation></message>
<message><source>&amp;Train</source><translation>&amp;Entrenar</translation></message>
<message><source>&amp;Go to {page}</source><translation>&amp;Ir a {page}</translation></message>
<message><source>The same data, method and seed always give the same model.</source><translation>Los mismos datos, método y semilla dan siempre el mismo modelo.</translation></message>
<message><source>&amp;Check it on unseen patients first</source><translation>&amp;Comprobarlo antes con pacientes no vistas</translation></message>
<message><source>S&amp;eed</source><translation>&amp;Semilla</translation></message>
<message><source>&amp;Advanced</source><translation>Avan&amp;zado</translation></message>
<message><source>Out of date</source><translation>Desactualizado</translation></message>
<message><source>Up to date</source><translation>Al día</translation></message>
<message><source>Loaded {name}</source><translation>Cargado {name}</translation></message>
<message><source>Remove this model from the workspace?

{line}</source><translation>¿Quitar este modelo del espacio de trabajo?

{line}</translation></message>
<message><source>Save the model</source><translation>Guardar el modelo</translation></message>
<message><source>&amp;Load from a file…</source><translation>&amp;Cargar de un archivo…</translation></message>
<message><source>Your models</source><translation>Sus modelos</translation></message>
<message><source>See the evidence</source><translation>Ver la evidencia</translation></message>
<message><source>&amp;Method</source><translation>&amp;Método</translation></message>
<message><source>The details of the chosen model are shown here.</source><translation>Aquí aparecen los detalles del modelo elegido.</translation></message>
<message><source>Use it anyway</source><translation>Usarlo de todos modos</translation></message>
<message><source>Load a model</source><translation>Cargar un modelo</translation></message>
<message><source>{method} (recommended)</source><translation>{method} (recomendado)</translation></message>
<message><source>Loading</source><translation>Cargando</translation></message>
<message><source>Test on other data</source><translation>Probar con otros datos</translation></message>
<message><source>Test the &amp;model</source><translation>Probar el &amp;modelo</translation></message>
<message><source>Neither these files nor this result is kept in the workspace. Export it to keep it.</source><translation>Ni estos archivos ni este resultado se guardan en el espacio de trabajo. Expórtelo para conservarlo.</translation></message>
<message><source>A model learns from the outcomes in your data. It is checked before it is used.</source><translation>Un modelo aprende de los resultados de sus datos. Se comprueba antes de usarlo.</translation></message>
<message><source>The last model was not put in use. {why} Evidence has the details.</source><translation>El último modelo no se puso en uso. {why} Los detalles están en Evidencia.</translation></message>
<message><source>Replace the model in use?</source><translation>¿Sustituir el modelo en uso?</translation></message>
<message><source>&amp;Keep the one in use</source><translation>&amp;Mantener el actual</translation></message>
<message><source>&amp;Use the new model</source><translation>&amp;Usar el nuevo modelo</translation></message>
<message><source>How the new model differs from the one in use</source><translation>En qué difiere el nuevo modelo del que está en uso</translation></message>
<message><source>That model is now in use.</source><translation>Ese modelo ya está en uso.</translation></message>
<message><source>Comparing</source><translation>Comparando</translation></message>
<message><source>You can also drop files onto this window.</source><translation>También puede soltar archivos en esta ventana.</translation></message>
<message><source>The answer</source><translation>La respuesta</translation></message>
<message><source>&amp;Print…</source><translation>&amp;Imprimir…</translation></message>
<message><source>Cancelled. Nothing was changed.</source><translation>Cancelado. No se ha cambiado nada.</translation></message>
<message><source>Progress</source><translation>Progreso</translation></message>
<message><source>Next, once this ends or is cancelled: {title}.</source><translation>Después, cuando esto termine o se cancele: {title}.</translation></message>
<message><source>From an early scan, the chance of a viable pregnancy, and why</source><translation>A partir de una ecografía precoz, la probabilidad de embarazo viable y por qué</translation></message>
<message><source>ReproDesk learns from your unit's past scans, up to 10 weeks, and how each pregnancy stood at 11 to 14 weeks. Start with a spreadsheet that has a row for each scan. Nothing leaves this computer.</source><translation>ReproDesk aprende de las ecografías anteriores de su unidad, hasta las 10 semanas, y de cómo seguía cada embarazo a las 11–14 semanas. Empiece con una hoja de cálculo con una fila por ecografía. Nada sale de este ordenador.</translation></message>
<message><source>Assess</source><translation>Valorar</translation></message>
<message><source>Chance that it is viable at 11 to 14 weeks</source><translation>Probabilidad de viabilidad a las 11–14 semanas</translation></message>
<message><source>with no ID</source><translation>sin ID</translation></message>
<message><source>Remove scan {scan} of patient {name}?</source><translation>¿Quitar la ecografía {scan} de la paciente {name}?</translation></message>
<message><source>Add &amp;today's scan</source><translation>Añadir eco de &amp;hoy</translation></message>
<message><source>&amp;Record for her notes…</source><translation>&amp;Informe para la historia…</translation></message>
<message><source>Page f&amp;or her…</source><translation>&amp;Hoja para ella…</translation></message>
<message><source>No model is in use. Scans are still saved, and checked against the criteria.</source><translation>No hay ningún modelo en uso. Aun así, las ecografías se guardan y se cotejan con los criterios.</translation></message>
<message><source>No patient matches "{text}".</source><translation>Ninguna paciente coincide con "{text}".</translation></message>
<message><source>A new patient's scan</source><translation>Ecografía de una paciente nueva</translation></message>
<message><source>Scan of {name}</source><translation>Ecografía de {name}</translation></message>
<message><source>Page for patient {name}</source><translation>Hoja para la paciente {name}</translation></message>
<message><source>Scan of {name}.xlsx</source><translation>Ecografía de {name}.xlsx</translation></message>
<message><source>&amp;New patient</source><translation>&amp;Nueva paciente</translation></message>
<message><source>B&amp;ack to the form</source><translation>Vo&amp;lver al formulario</translation></message>
<message><source>Next pregnancy</source><translation>Embarazo siguiente</translation></message>
<message><source>For her latest scan, once nothing in it is blank or in doubt.</source><translation>Para su última ecografía, cuando nada en ella falte ni esté en duda.</translation></message>
<message><source>&amp;Correct this scan</source><translation>&amp;Corregir esta ecografía</translation></message>
<message><source>Re&amp;move it</source><translation>&amp;Quitarla</translation></message>
<message><source>E&amp;xport all…</source><translation>E&amp;xportar todo…</translation></message>
<message><source>This model learned from simulated scans. It is not for clinical use.</source><translation>Este modelo aprendió de ecografías simuladas. No es para uso clínico.</translation></message>
<message><source>Today's scan of patient {name}</source><translation>Ecografía de hoy de {name}</translation></message>
<message><source>Correct scan {scan} of patient {name}</source><translation>Corregir la ecografía {scan} de la paciente {name}</translation></message>
<message><source>This scan is not saved.</source><translation>Esta ecografía no está guardada.</translation></message>
<message><source>The scan is saved.</source><translation>La ecografía está guardada.</translation></message>
<message><source>The scan was removed.</source><translation>Se quitó la ecografía.</translation></message>
<message><source>Export this pregnancy</source><translation>Exportar este embarazo</translation></message>
<message><source>Export every scan</source><translation>Exportar todas las ecografías</translation></message>
<message><source>All scans.xlsx</source><translation>Todas las ecografías.xlsx</translation></message>
<message><source>The pregnancy</source><translation>La gestación</translation></message>
<message><source>Discard the scan that is being typed?</source><translation>¿Descartar la ecografía que se está escribiendo?</translation></message>
<message><source>Any pair</source><translation>Cualquier par</translation></message>
<message><source>&amp;Along</source><translation>&amp;Eje</translation></message>
<message><source>Split &amp;by</source><translation>Se&amp;parar por</translation></message>
<message><source>The trees give this pair no joint effect.</source><translation>Los árboles no dan a este par ningún efecto conjunto.</translation></message>
<message><source>V&amp;iable at 11 to 14 weeks</source><translation>Viab&amp;le a las 11-14 semanas</translation></message>
<message><source>&amp;Miscarried</source><translation>A&amp;borto</translation></message>
<message><source>&amp;Ectopic</source><translation>E&amp;ctópico</translation></message>
<message><source>&amp;Terminated</source><translation>&amp;Interrupción</translation></message>
<message><source>&amp;Lost to follow-up</source><translation>&amp;Sin seguimiento</translation></message>
<message><source>Last scan</source><translation>Última ecografía</translation></message>
<message><source>Weeks today</source><translation>Semanas hoy</translation></message>
<message><source>Why it is due</source><translation>Por qué toca</translation></message>
<message><source>past term</source><translation>pasado el término</translation></message>
<message><source>Also show those that are &amp;not due yet</source><translation>Mostrar también los que aún &amp;no tocan</translation></message>
<message><source>Choose a pregnancy, and press what happened. Double-click one to see her scans.</source><translation>Elija un embarazo y pulse lo que ocurrió. Con doble clic verá sus ecografías.</translation></message>
<message><source>Nothing to enter</source><translation>Nada que anotar</translation></message>
<message><source>A pregnancy is listed here once it is past 11 weeks, is ectopic, or meets a criterion for miscarriage.</source><translation>Una gestación aparece aquí cuando pasa de 11 semanas, es ectópica o cumple un criterio de aborto.</translation></message>
<message><source>Saved for patient {name}: {outcome}.</source><translation>Guardado para la paciente {name}: {outcome}.</translation></message>
<message><source>if not seen, type 0</source><translation>0 si no se ve</translation></message>
<message><source>today, if left blank</source><translation>en blanco: hoy</translation></message>
<message><source>7+3, if no dates</source><translation>7+3, si no hay fechas</translation></message>
<message><source>or 10x12x14</source><translation>o 10x12x14</translation></message>
<message><source>or date of birth</source><translation>o fecha de nacimiento</translation></message>
<message><source>or none, spotting…</source><translation>o nada, manchado…</translation></message>
<message><source>Dating</source><translation>Datación</translation></message>
<message><source>History and symptoms</source><translation>Antecedentes y síntomas</translation></message>
<message><source>The scan</source><translation>La ecografía</translation></message>
<message><source>Assess &amp;without saving</source><translation>Evaluar &amp;sin guardar</translation></message>
<message><source>&amp;Save and assess</source><translation>&amp;Guardar y evaluar</translation></message>
<message><source>Leave blank what is not known.</source><translation>Deje en blanco lo que no se sepa.</translation></message>
<message><source>yyyy-mm-dd</source><translation>aaaa-mm-dd</translation></message>
<message><source>The pregnancy's scans</source><translation>Ecografías del embarazo</translation></message>
<message><source>Shaded: the usual size ± 5 days. Late ovulation can put a healthy one below.</source><translation>Sombreado: tamaño habitual ± 5 días. Con ovulación tardía, una gestación sana puede quedar por debajo.</translation></message>
<message><source>Growth</source><translation>Crecimiento</translation></message>
<message><source>In brief</source><translation>En breve</translation></message>
<message><source>Both models</source><translation>Ambos modelos</translation></message>
<message><source>How the reasons are shown</source><translation>Cómo se muestran los motivos</translation></message>
<message><source>A growth chart needs a dated scan with a length.</source><translation>El gráfico de crecimiento necesita una ecografía datada y con una longitud.</translation></message>
<message><source>The model in use does not include this one.</source><translation>El modelo en uso no incluye este.</translation></message>
<message><source>{title} (double-click one to open it)</source><translation>{title} (doble clic para abrir)</translation></message>
<message><source>{title}: none</source><translation>{title}: no hay</translation></message>
<message><source>Find a patient</source><translation>Buscar paciente</translation></message>
<message><source>Pages</source><translation>Páginas</translation></message>
<message><source>{count:,} waiting</source><translation>{count:,} en espera</translation></message>
<message><source>Behind the figures</source><translation>Detrás de las cifras</translation></message>
<message><source>At most {most:,} cells can be copied at once.</source><translation>Se pueden copiar como máximo {most:,} celdas a la vez.</translation></message>
<message><source>&amp;Light</source><translation>&amp;Claro</translation></message>
<message><source>&amp;Dark</source><translation>&amp;Oscuro</translation></message>
<message><source>Trained before on this same data</source><translation>Entrenado antes con estos mismos datos</translation></message>
<message><source>Trained</source><translation>Entrenado</translation></message>
<message><source>{how}, but not put in use. {headline}</source><translation>{how}, pero no puesto en uso. {headline}</translation></message>
<message><source>{how}, and now in use.</source><translation>{how}, y ya en uso.</translation></message>
<message><source>Last automatic backup: {time}</source><translation>Última copia automática: {time}</translation></message>
<message><source>This is an automatic copy of {name}. What you save here does not reach that workspace.</source><translation>Esta es una copia automática de {name}. Lo que guarde aquí no llega a ese espacio de trabajo.</translation></message>
<message><source>Take over {name} only if you are sure that ReproDesk is no longer running on that computer, as after a crash or a power cut. If it is, that window stops saving, and the two may end up with different copies. In a synced folder, first wait until the sync has finished.</source><translation>Tome el control de {name} solo si tiene la certeza de que ReproDesk ya no se está ejecutando en ese equipo, por ejemplo tras un fallo o un corte de luz. Si sigue en marcha, esa ventana deja de guardar, y cada equipo puede acabar con una copia distinta. En una carpeta sincronizada, espere antes a que termine la sincronización.</translation></message>
<message><source>Have you entered the missing work again, or made sure that it is not needed? Nobody will be told of it again, on any computer.</source><translation>¿Ha vuelto a introducir el trabajo que falta, o ha comprobado que no hace falta? No se volverá a avisar de él en ningún equipo.</translation></message>
<message><source>No automatic backup yet</source><translation>Aún no hay copia automática</translation></message>
<message><source>Take it over…</source><translation>Tomar el control…</translation></message>
<message><source>Open the copy</source><translation>Abrir la copia</translation></message>
<message><source>Bring the work back</source><translation>Recuperar el trabajo</translation></message>
<message><source>Set it aside…</source><translation>Dar por resuelto…</translation></message>
<message><source>This is only a copy of {name}. Read here what is missing, and enter it in the workspace.</source><translation>Esto es solo una copia de {name}. Consulte aquí lo que falta e introdúzcalo en el espacio de trabajo.</translation></message>
<message><source>Take it over</source><translation>Tomar el control</translation></message>
<message><source>Open it again</source><translation>Abrirlo de nuevo</translation></message>
<message><source>Try again</source><translation>Reintentar</translation></message>
<message><source>Back to the workspace</source><translation>Volver al espacio de trabajo</translation></message>
<message><source>Back up…</source><translation>Hacer copia…</translation></message>
<message><source>Restore that copy</source><translation>Restaurar esa copia</translation></message>
<message><source>The latest copy of this workspace is {name}.</source><translation>La copia más reciente de este espacio de trabajo es {name}.</translation></message>
<message><source>The automatic backup failed. {cause}</source><translation>La copia de seguridad automática falló. {cause}</translation></message>
<message><source>Set it aside</source><translation>Dar por resuelto</translation></message>
<message><source>years</source><translation>años</translation></message>
<message><source>yes</source><translation>sí</translation></message>
<message><source>no</source><translation>no</translation></message>
<message><source>kg/m²</source><translation>kg/m²</translation></message>
<message><source>ng/mL</source><translation>ng/mL</translation></message>
<message><source>IU/L</source><translation>UI/L</translation></message>
<message><source>pg/mL</source><translation>pg/mL</translation></message>
<message><source>mm</source><translation>mm</translation></message>
<message><source>million</source><translation>millones</translation></message>
<message><source>IU</source><translation>UI</translation></message>
<message><source>IVF</source><translation>FIV</translation></message>
<message><source>mixed</source><translation>mixta</translation></message>
<message><source>egg freezing</source><translation>vitrificación de ovocitos</translation></message>
<message><source>excellent</source><translation>excelente</translation></message>
<message><source>good</source><translation>buena</translation></message>
<message><source>fair</source><translation>regular</translation></message>
<message><source>poor</source><translation>mala</translation></message>
<message><source>atretic</source><translation>atrésico</translation></message>
<message><source>few</source><translation>escasas</translation></message>
<message><source>many</source><translation>abundantes</translation></message>
<message><source>normal</source><translation>normal</translation></message>
<message><source>enlarged</source><translation>aumentado</translation></message>
<message><source>abnormal</source><translation>anormal</translation></message>
<message><source>degenerated</source><translation>degenerado</translation></message>
<message><source>h</source><translation>h</translation></message>
<message><source>euploid</source><translation>euploide</translation></message>
<message><source>untested</source><translation>no analizado</translation></message>
<message><source>pending</source><translation>pendiente</translation></message>
<message><source>no result</source><translation>sin resultado</translation></message>
<message><source>aneuploid</source><translation>aneuploide</translation></message>
<message><source>affected</source><translation>afecto</translation></message>
<message><source>low</source><translation>bajo</translation></message>
<message><source>high</source><translation>alto</translation></message>
<message><source>unaffected</source><translation>no afecto</translation></message>
<message><source>unaffected carrier</source><translation>portador sano</translation></message>
<message><source>carrier</source><translation>portador</translation></message>
<message><source>in culture</source><translation>en cultivo</translation></message>
<message><source>frozen</source><translation>vitrificado</translation></message>
<message><source>transferred</source><translation>transferido</translation></message>
<message><source>negative</source><translation>negativo</translation></message>
<message><source>positive</source><translation>positivo</translation></message>
<message><source>biochemical</source><translation>bioquímico</translation></message>
<message><source>ectopic</source><translation>ectópico</translation></message>
<message><source>clinical</source><translation>clínico</translation></message>
<message><source>ongoing</source><translation>evolutivo</translation></message>
<message><source>born</source><translation>nacido</translation></message>
<message><source>terminated</source><translation>interrupción voluntaria</translation></message>
<message><source>lost to follow-up</source><translation>sin seguimiento</translation></message>
<message><source>intrauterine</source><translation>intrauterina</translation></message>
<message><source>unknown location</source><translation>localización desconocida</translation></message>
<message><source>bpm</source><translation>lpm</translation></message>
<message><source>singleton</source><translation>única</translation></message>
<message><source>dichorionic</source><translation>bicorial</translation></message>
<message><source>monochorionic</source><translation>monocorial</translation></message>
<message><source>trichorionic</source><translation>tricorial</translation></message>
<message><source>first</source><translation>primero</translation></message>
<message><source>second</source><translation>segundo</translation></message>
<message><source>third</source><translation>tercero</translation></message>
<message><source>Estradiol</source><translation>Estradiol</translation></message>
<message><source>Progesterone</source><translation>Progesterona</translation></message>
<message><source>The chance that a viable embryo implants in a receptive cycle, with the range that the data allows. It is always loosely known, and changes no order.</source><translation>La probabilidad de que un embrión viable implante en un ciclo receptivo, con el rango que admiten los datos. Siempre es imprecisa y no cambia ningún orden.</translation></message>
<message><source>{count:,} transfer</source><translation>{count:,} transferencia</translation></message>
<message><source>{count:,} transfers</source><translation>{count:,} transferencias</translation></message>
<message><source>{count:,} patient</source><translation>{count:,} paciente</translation></message>
<message><source>{count:,} patients</source><translation>{count:,} pacientes</translation></message>
<message><source>On {amount}, each held out in turn, the gain in log-likelihood was {gain} per 100 transfers (95% interval {low} to {high}). Above zero, the model foresaw the outcomes better than the grade did.</source><translation>En {amount}, reservadas por turnos, la ganancia en log-verosimilitud fue de {gain} por 100 transferencias (intervalo del 95%: de {low} a {high}). Por encima de cero, el modelo previó los resultados mejor que el grado.</translation></message>
<message><source>{count:,} cycle</source><translation>{count:,} ciclo</translation></message>
<message><source>{count:,} cycles</source><translation>{count:,} ciclos</translation></message>
<message><source>{count:,} embryo</source><translation>{count:,} embrión</translation></message>
<message><source>{count:,} embryos</source><translation>{count:,} embriones</translation></message>
<message><source>Three of the training scans, as each model reasons from the same baseline. Assess shows any other.</source><translation>Tres ecografías de entrenamiento, según razona cada modelo desde el mismo valor basal. Valorar muestra cualquier otra.</translation></message>
<message><source>Gestation by dates (days)</source><translation>Edad gestacional por fechas (días)</translation></message>
<message><source>The upright line is this scan; 0 mm is not seen. Expected sizes are averages of IVF pregnancies, not limits of normal, and the embryo's is low at 6 weeks.</source><translation>La línea vertical es esta ecografía; 0 mm indica que no se ve. Los tamaños esperados son medias de embarazos de FIV, no límites de normalidad, y el del embrión se queda corto a las 6 semanas.</translation></message>
<message><source>{count:,} woman</source><translation>{count:,} mujer</translation></message>
<message><source>{count:,} women</source><translation>{count:,} mujeres</translation></message>
<message><source>{count:,} scan</source><translation>{count:,} ecografía</translation></message>
<message><source>{count:,} scans</source><translation>{count:,} ecografías</translation></message>
<message><source>{women}, {scans:,} scans</source><translation>{women}, {scans:,} ecos</translation></message>
<message><source>{women}, {scans:,} scan</source><translation>{women}, {scans:,} eco</translation></message>
<message><source>Blue is 0.5 (a coin toss) or less, purple 0.75 and orange 1. The best cell flatters itself by having been picked. Grey sites have fewer than {fewest} cases or controls, and cannot be judged.</source><translation>El azul es 0,5 (azar) o menos, el morado 0,75 y el naranja 1. La mejor celda es optimista por haber sido elegida. Las zonas en gris tienen menos de {fewest} casos o controles y no se pueden evaluar.</translation></message>
<message><source>{count:,} shuffle</source><translation>{count:,} permutación</translation></message>
<message><source>{count:,} shuffles</source><translation>{count:,} permutaciones</translation></message>
<message><source>Lowest fold</source><translation>Partición mínima</translation></message>
<message><source>Highest fold</source><translation>Partición máxima</translation></message>
<message><source>There is no evidence of a signal, so these taxa may be no more than this cohort's noise, however steady.</source><translation>No hay evidencia de señal, así que estos taxones pueden ser solo ruido de esta cohorte, por estables que sean.</translation></message>
<message><source>On patients held out of training, the AUC is {auc}, where 0.5 is a coin toss. Shuffled diagnoses do as well {often} of the time{allowing} (p = {p:.3f}; {size}).</source><translation>En pacientes reservadas, el AUC es {auc}; 0,5 equivale al azar. Los diagnósticos permutados lo igualan el {often} de las veces{allowing} (p = {p:.3f}; {size}).</translation></message>
<message><source>, allowing for the best of {tries} tries being picked</source><translation>, teniendo en cuenta que se eligió el mejor de {tries} intentos</translation></message>
<message><source>Only {size} have {site}: the AUC includes the rest, scored from their other sites.</source><translation>Solo {size} tienen {site}: el AUC incluye al resto, puntuado con sus otras zonas.</translation></message>
<message><source>{count:,} repeat sample</source><translation>{count:,} muestra repetida</translation></message>
<message><source>{count:,} repeat samples</source><translation>{count:,} muestras repetidas</translation></message>
<message><source>One try stood out, but held-out patients do not confirm it.</source><translation>Un intento destacó, pero las pacientes reservadas no lo confirman.</translation></message>
<message><source>{count:,} case</source><translation>{count:,} caso</translation></message>
<message><source>{count:,} cases</source><translation>{count:,} casos</translation></message>
<message><source>{count:,} control</source><translation>{count:,} control</translation></message>
<message><source>{count:,} controls</source><translation>{count:,} controles</translation></message>
<message><source>{count:,} simulated patient</source><translation>{count:,} paciente simulada</translation></message>
<message><source>{count:,} simulated patients</source><translation>{count:,} pacientes simuladas</translation></message>
<message><source>Chance ({interval})##narrow</source><translation>Prob. ({interval})</translation></message>
<message><source>The model: {headline}</source><translation>El modelo: {headline}</translation></message>
<message><source>Identical twins are not counted. One after the other assumes that each survives warming.</source><translation>No se cuentan los gemelos monocigóticos. «Uno tras otro» supone que todos sobreviven a la desvitrificación.</translation></message>
<message><source>{count:,} simulated transfer</source><translation>{count:,} transferencia simulada</translation></message>
<message><source>{count:,} simulated transfers</source><translation>{count:,} transferencias simuladas</translation></message>
<message><source>This cycle already has a transfer that awaits its outcome</source><translation>Este ciclo ya tiene una transferencia pendiente de resultado</translation></message>
<message><source>The PGT result is pending, so it is placed after untested embryos.</source><translation>PGT pendiente: va después de los embriones no analizados.</translation></message>
<message><source>No age is recorded, so the chance is for an average one.</source><translation>No consta la edad, así que la probabilidad es la de una edad media.</translation></message>
<message><source>The donor's age is not recorded, so the chance is for a patient of average age.</source><translation>No consta la edad de la donante, así que la probabilidad es la de una paciente de edad media.</translation></message>
<message><source>The model has not learned days, so a published allowance is made for one after day 5.</source><translation>El modelo no ha aprendido el efecto del día, así que se aplica un ajuste publicado a los posteriores al día 5.</translation></message>
<message><source>the model was trained on {stages} only</source><translation>el modelo se entrenó solo con {stages}</translation></message>
<message><source>Recorded as {count:.0f}PN, not 2PN. Check that it may be transferred.</source><translation>Consta como {count:.0f}PN, no 2PN. Compruebe que se puede transferir.</translation></message>
<message><source>Not graded</source><translation>Sin clasificar</translation></message>
<message><source>Counted as usual for a transferred embryo</source><translation>Cuenta como lo habitual en un embrión transferido</translation></message>
<message><source>Counted as average</source><translation>Cuenta como la media</translation></message>
<message><source>Counted as no better than in {embryo}</source><translation>Cuenta como no mejor que en {embryo}</translation></message>
<message><source>is far outside what the model was trained on</source><translation>queda muy lejos de lo visto al entrenar</translation></message>
<message><source>was too rare in training to count</source><translation>apareció demasiado poco al entrenar para contar</translation></message>
<message><source>none of the embryo features that the model uses is recorded in this cycle</source><translation>en este ciclo no consta ninguna de las variables del embrión que usa el modelo</translation></message>
<message><source>the model was trained without embryo grades, so it cannot tell embryos apart</source><translation>el modelo se entrenó sin categorías embrionarias, así que no distingue entre embriones</translation></message>
<message><source>No order is given: {reasons}.</source><translation>No se da un orden: {reasons}.</translation></message>
<message><source>The embryos are of different days.</source><translation>Los embriones son de días distintos.</translation></message>
<message><source>No chance is given: the model saw too few transfers with this PGT status.</source><translation>No se da probabilidad: el modelo vio muy pocas transferencias con este estado de PGT.</translation></message>
<message><source>{cells:g} cells##of an embryo</source><translation>{cells:g} células</translation></message>
<message><source>An embryo has none of the grades that the model uses, so the figure is not particular to it.</source><translation>Un embrión no tiene ninguna de las valoraciones que usa el modelo, así que la cifra no es propia de él.</translation></message>
<message><source>No figure: {why}.</source><translation>Sin cifra: {why}.</translation></message>
<message><source>; then </source><translation>; después, </translation></message>
<message><source>A site is judged on the patients with a diagnosis who were sampled there, and merged sites need them all.</source><translation>Cada zona se evalúa con las pacientes con diagnóstico y muestra de esa zona; las zonas combinadas requieren muestra de todas.</translation></message>
<message><source>Blue is 0%, purple 50% and orange 100%.</source><translation>El azul es 0%, el morado 50% y el naranja 100%.</translation></message>
<message><source>Cannot make the workspace {path}: {reason}.</source><translation>No se puede crear el espacio de trabajo {path}: {reason}.</translation></message>
<message><source>Combined with the PGT result; the worse counts.</source><translation>Se combina con el resultado PGT; cuenta el peor.</translation></message>
<message><source>Embryo day at transfer: dating from a transfer needs it.</source><translation>Día del embrión transferido: hace falta para datar a partir de una transferencia.</translation></message>
<message><source>For patients without it</source><translation>Para pacientes sin esa zona</translation></message>
<message><source>From {learner}: {chances}. A model never diagnoses.</source><translation>Según {learner}: {chances}. Un modelo nunca diagnostica.</translation></message>
<message><source>Gestation by dates: the dates give {days:.0f} days. Clear either it or the scan date.</source><translation>EG por fechas: las fechas dan {days:.0f} días. Borre este valor o la fecha de la ecografía.</translation></message>
<message><source>Gestation by dates: today the dates give {days:.0f} days. Clear it, or give the scan date.</source><translation>EG por fechas: hoy las fechas dan {days:.0f} días. Bórrela o indique la fecha de la ecografía.</translation></message>
<message><source>Give a short reason, as the choice differs from the order shown.</source><translation>Indique un motivo breve, ya que la elección difiere del orden mostrado.</translation></message>
<message><source>Most of the taxa that nearly all training patients had are absent. If the file lists only some taxa, or the sample has few reads, do not act on this score.</source><translation>Falta la mayoría de los taxones que tenían casi todas las pacientes de entrenamiento. Si el archivo solo recoge algunos taxones, o la muestra tiene pocas lecturas, no actúe según esta puntuación.</translation></message>
<message><source>No evidence that this model beats chance: do not act on this score.</source><translation>No hay evidencia de que este modelo supere al azar: no actúe según esta puntuación.</translation></message>
<message><source>None of the new patients has these, which many training patients had: {taxa}. If the file lists only some taxa, do not act on this score.</source><translation>Ninguna de las pacientes nuevas tiene estos taxones, que sí tenían muchas pacientes de entrenamiento: {taxa}. Si el archivo solo recoge algunos taxones, no actúe según esta puntuación.</translation></message>
<message><source>Not checked: there is no evidence that this model beats chance.</source><translation>Sin validar: no hay evidencia de que este modelo supere al azar.</translation></message>
<message><source>Not found, though nearly all training patients had them: {taxa}. The score rests on that, so check that the file lists them, under the same names.</source><translation>No aparecen, aunque casi todas las pacientes del entrenamiento los tenían: {taxa}. La puntuación depende de ello: compruebe que el archivo los incluye con los mismos nombres.</translation></message>
<message><source>Not recorded, so this is less sure: {what}.</source><translation>No consta, por lo que la cifra es menos segura: {what}.</translation></message>
<message><source>Not scored: the model needs a sample whose type is {needs}.</source><translation>Sin puntuar: el modelo necesita una muestra de tipo {needs}.</translation></message>
<message><source>Not scored: the model's training data named no site, and this data has several.</source><translation>Sin puntuar: los datos de entrenamiento no indicaban zona y estos tienen varias.</translation></message>
<message><source>Not scored: {unseen} of the sample is taxa that the model has never seen. Check that the site, the rank and the taxonomy are those of the training data.</source><translation>Sin puntuar: el {unseen} de la muestra son taxones que el modelo nunca ha visto. Compruebe que la zona, el nivel y la taxonomía son los de los datos de entrenamiento.</translation></message>
<message><source>Of the {known:,} with an outcome, {observed:.0%} were pregnant; {predicted:.0%} was predicted.</source><translation>De {known:,} con resultado, hubo embarazo en el {observed:.0%}; se predijo un {predicted:.0%}.</translation></message>
<message><source>Patient {patient}: {chance} chance of being a case.</source><translation>Paciente {patient}: {chance} de probabilidad de ser un caso.</translation></message>
<message><source>Record {what}: if it was not seen, this scan meets a criterion for miscarriage, and the figure does not apply.</source><translation>Anote {what}: si no se vio, esta ecografía cumple un criterio de aborto y la cifra no es aplicable.</translation></message>
<message><source>Scan date: the dates give {days:.0f} days, too early for a scan.</source><translation>Fecha de la ecografía: las fechas dan {days:.0f} días, demasiado pronto para una ecografía.</translation></message>
<message><source>Scan date: this is before the last period or the transfer.</source><translation>Fecha de ecografía: es anterior a la última regla o a la transferencia.</translation></message>
<message><source>Site not checked</source><translation>Zona sin validar</translation></message>
<message><source>Taxa missing?</source><translation>¿Faltan taxones?</translation></message>
<message><source>The average of {chances}. A model never diagnoses.</source><translation>Es la media de: {chances}. Un modelo nunca diagnostica.</translation></message>
<message><source>The bars start from the chance of a made-up patient with typical abundances, not from the share of cases in the training data, which was {usual}.</source><translation>Las barras parten de la probabilidad de una paciente ficticia con abundancias típicas, no de la proporción de casos en los datos de entrenamiento, que fue del {usual}.</translation></message>
<message><source>The chance of being a case, for a patient like those that the model learned from. Where cases are rarer than they were there, the true chance is lower. It is not a diagnosis.</source><translation>La probabilidad de ser un caso, para una paciente como las del entrenamiento. Donde los casos sean menos frecuentes que allí, la probabilidad real es menor. No es un diagnóstico.</translation></message>
<message><source>The data lists no embryos to compare them on.</source><translation>Los datos no incluyen embriones con los que compararlos.</translation></message>
<message><source>The first {most} of {count:,} patients. Export a patient to see any other.</source><translation>Las primeras {most} de {count:,} pacientes. Para ver cualquier otra, expórtela por separado.</translation></message>
<message><source>The model gives no figure, because {reason}.</source><translation>El modelo no da una cifra porque {reason}.</translation></message>
<message><source>The model was trained on this patient's diagnosis, so this score is no test of it.</source><translation>El modelo se entrenó con el diagnóstico de esta paciente, así que esta puntuación no lo pone a prueba.</translation></message>
<message><source>The model's evidence is for {site}, which could not be used for this patient.</source><translation>La evidencia del modelo es de la zona {site}, que no se pudo usar con esta paciente.</translation></message>
<message><source>The model's first choice was followed in {kept:,.0f} of {decisions}.</source><translation>Se siguió la primera opción del modelo en {kept:,.0f} de {decisions}.</translation></message>
<message><source>The regression and the trees are far apart here, so the figure is rough.</source><translation>La regresión y los árboles difieren mucho aquí, así que la cifra es aproximada.</translation></message>
<message><source>The sample has no taxa as rare as those in nearly all training samples. If rare taxa were cut from the file, or the sample has few reads, do not act on this score.</source><translation>La muestra no tiene taxones tan escasos como los de casi todas las muestras de entrenamiento. Si se quitaron del archivo los taxones escasos, o la muestra tiene pocas lecturas, no actúe según esta puntuación.</translation></message>
<message><source>The taxa are known only by number, so this score holds only if they were numbered in the model's run.</source><translation>Los taxones solo se conocen por su número, así que esta puntuación solo vale si se numeraron en el mismo análisis que los del modelo.</translation></message>
<message><source>This gestation today does not fit this pregnancy's other scans. Give the scan date or, for another pregnancy, use New patient.</source><translation>Esta edad gestacional hoy no encaja con las demás ecografías de este embarazo. Indique la fecha de la ecografía o, para otro embarazo, use Nueva paciente.</translation></message>
<message><source>This would lift the bar on {embryos}.</source><translation>Esto anularía la exclusión de {embryos}.</translation></message>
<message><source>Typed in</source><translation>Introducida a mano</translation></message>
<message><source>Very small for the dates, so check that it is in mm: {what}.</source><translation>Valor muy bajo para las fechas; compruebe que está en mm: {what}.</translation></message>
<message><source>Where the regression's chance probably lies, given the amount of data and what is not recorded.</source><translation>Dónde está, con bastante seguridad, la probabilidad de la regresión, dados la cantidad de datos y lo que no consta.</translation></message>
<message><source>With an outcome</source><translation>Con resultado</translation></message>
<message><source>With no result yet, the result is pending.</source><translation>Si aún no hay resultado, este queda pendiente.</translation></message>
<message><source>boosted trees {trees}</source><translation>árboles potenciados {trees}</translation></message>
<message><source>is not understood; the results accepted are euploid, aneuploid, mosaic, affected, pending, no result, untested, and karyotypes</source><translation>no se entiende; se aceptan euploide, aneuploide, mosaico, afecto, pendiente, sin resultado, no analizado y cariotipos</translation></message>
<message><source>miscarried, which the model may have learned from</source><translation>aborto, y el modelo pudo aprender de este caso</translation></message>
<message><source>no model is in use yet. One can be trained once the lab has enough outcomes.</source><translation>aún no hay ningún modelo en uso. Podrá entrenarse uno cuando el laboratorio tenga resultados suficientes.</translation></message>
<message><source>no sac was seen in the uterus, so an ectopic pregnancy is not ruled out</source><translation>no se vio saco en el útero, por lo que no se descarta un embarazo ectópico</translation></message>
<message><source>not recorded, held to {embryo}</source><translation>no consta; limitado por {embryo}</translation></message>
<message><source>nothing is recorded for {labels}</source><translation>no consta {labels}</translation></message>
<message><source>regression {middle} (95% interval {low} to {high})</source><translation>regresión {middle} (intervalo del 95%: de {low} a {high})</translation></message>
<message><source>the embryo</source><translation>el embrión</translation></message>
<message><source>the embryo and the heartbeat are blank, and an empty sac of this size meets a criterion; record them</source><translation>el embrión y el latido están en blanco, y un saco vacío de este tamaño cumple un criterio; regístrelos</translation></message>
<message><source>the embryo is under 1 mm, too small to measure; check that it is in mm</source><translation>el embrión mide menos de 1 mm, demasiado poco para medirlo; compruebe que está en mm</translation></message>
<message><source>the heartbeat</source><translation>el latido</translation></message>
<message><source>the heartbeat is blank, and if there is none this scan meets a criterion for miscarriage; record it</source><translation>el latido está en blanco y, si no lo hay, esta ecografía cumple un criterio de aborto; anótelo</translation></message>
<message><source>the sac is too small for its embryo; check that both are in mm</source><translation>el saco es demasiado pequeño para su embrión; compruebe que ambos están en mm</translation></message>
<message><source>the scan has no gestation by dates</source><translation>la ecografía no tiene edad gestacional por fechas</translation></message>
<message><source>the scan is after {days} days (10+0 weeks) by dates</source><translation>la ecografía pasa de {days} días (10+0 semanas) por fechas</translation></message>
<message><source>there is more than one sac</source><translation>hay más de un saco</translation></message>
<message><source>with no heartbeat, the crown–rump length decides whether a criterion for miscarriage is met; record it, as 0 if no embryo was seen</source><translation>no hay latido y la longitud craneocaudal decide si se cumple un criterio de aborto; anótela, con 0 si no se vio embrión</translation></message>
<message><source>{diagnosis} (trained on)</source><translation>{diagnosis} (entren.)</translation></message>
<message><source>{label} is {value}, and the scans that it learned from ran from {low} to {high}</source><translation>el valor de {label} es {value}, y en las ecografías de las que aprendió iba de {low} a {high}</translation></message>
<message><source>{losses} are few for {count} variables, so its chances are rough.</source><translation>{losses} son pocos para {count} variables, así que sus probabilidades son aproximadas.</translation></message>
</context></TS>
